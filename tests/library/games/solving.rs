//! The games of the solver's benchmark. Only `BoundedDomineering` gives the solver a hint.

use playcount::{Context, Error, GameKind, Mode, Outcome, Player, Position, Result, Shortcuts};

/// The places of the bits of `set`, from the lowest.
#[inline]
fn bits(mut set: u64) -> impl Iterator<Item = u32> {
    std::iter::from_fn(move || {
        let bit = set.trailing_zeros();
        set &= set.checked_sub(1)?;
        Some(bit)
    })
}

/// Connect Four on `W` columns of `H` cells. Each column has a spare bit on top.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct ConnectFour<const W: u32, const H: u32> {
    /// The discs of the player to move, and all discs.
    mine: u64,
    all: u64,
}

impl<const W: u32, const H: u32> ConnectFour<W, H> {
    const BOTTOM: u64 = ((1 << (W * (H + 1))) - 1) / ((1 << (H + 1)) - 1);
    const DIRECTIONS: [u32; 4] = [1, H, H + 1, H + 2];

    /// The cells that would give `discs` four in a line.
    #[inline]
    fn threats(discs: u64) -> u64 {
        Self::DIRECTIONS.iter().fold(0, |cells, step| {
            let (below, above) =
                (discs << step & discs << (2 * step), discs >> step & discs >> (2 * step));
            cells
                | below & (discs << (3 * step) | discs >> step)
                | above & (discs >> (3 * step) | discs << step)
        })
    }

    #[inline]
    fn is_lost(&self) -> bool {
        let theirs = self.mine ^ self.all;
        Self::DIRECTIONS.iter().any(|step| {
            let pairs = theirs & theirs >> step;
            pairs & pairs >> (2 * step) != 0
        })
    }

    #[inline]
    fn landings(&self) -> u64 {
        (self.all + Self::BOTTOM) & !(Self::BOTTOM << H)
    }
}

impl<const W: u32, const H: u32> Position for ConnectFour<W, H> {
    /// The cell where the disc lands.
    type Move = u64;

    /// Wins, then blocks, then the rest, each from the centre.
    #[inline]
    fn moves(&self) -> impl Iterator<Item = u64> {
        let open = if self.is_lost() { 0 } else { self.landings() };
        let wins = open & Self::threats(self.mine);
        let blocks = open & Self::threats(self.mine ^ self.all) & !wins;
        let (mut groups, mut turn) = ([wins, blocks, open ^ wins ^ blocks], 0);
        std::iter::from_fn(move || {
            let group = groups.iter_mut().find(|group| **group != 0)?;
            loop {
                let column = if turn % 2 == 0 { W / 2 + turn / 2 } else { W / 2 - 1 - turn / 2 };
                let cell = *group & ((1 << H) - 1) << (column * (H + 1));
                *group ^= cell;
                turn = if *group == 0 { 0 } else { turn + 1 };
                if cell != 0 {
                    return Some(cell);
                }
            }
        })
    }

    #[inline]
    fn play(&self, &cell: &u64) -> Result<Self> {
        if !cell.is_power_of_two() || cell & self.landings() == 0 || self.is_lost() {
            return Err(Error::illegal_move("no disc lands there"));
        }
        Ok(Self { mine: self.mine ^ self.all, all: self.all | cell })
    }

    #[inline]
    fn kind(&self) -> GameKind {
        GameKind::Partisan
    }

    #[inline]
    fn ending(&self) -> Result<Option<Outcome>> {
        Ok(Some(if self.is_lost() { Outcome::Loss } else { Outcome::Draw }))
    }
}

/// Domineering on up to 8×8, with the moves in reading order.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Domineering {
    /// The free squares, a byte for each row.
    free: u64,
    is_upright: bool,
}

impl Domineering {
    pub fn new(rows: u32, columns: u32) -> Self {
        Self {
            free: (0..rows).map(|row| ((1 << columns) - 1) << (8 * row)).sum(),
            is_upright: true,
        }
    }

    /// The first square of each domino that fits.
    #[inline]
    fn places(&self) -> u64 {
        self.free
            & if self.is_upright { self.free >> 8 } else { self.free >> 1 & 0x7f7f_7f7f_7f7f_7f7f }
    }
}

impl Position for Domineering {
    type Move = u32;

    #[inline]
    fn moves(&self) -> impl Iterator<Item = u32> {
        bits(self.places())
    }

    #[inline]
    fn play(&self, &square: &u32) -> Result<Self> {
        if square > 63 || self.places() >> square & 1 == 0 {
            return Err(Error::illegal_move("no room there"));
        }
        let domino = if self.is_upright { 0x101 } else { 0b11 };
        Ok(Self { free: self.free ^ domino << square, is_upright: !self.is_upright })
    }

    #[inline]
    fn kind(&self) -> GameKind {
        GameKind::Partisan
    }
}

/// Domineering with what its solvers know (Breuker, Uiterwijk and van den Herik; Bullock): mirror
/// images, and bounds on the moves that each player can still make. The board is turned after each
/// move, so that the player to move always lays upright dominoes.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct BoundedDomineering(u64);

#[inline]
fn transposed(mut squares: u64) -> u64 {
    for (shift, mask) in [(7, 0x00aa_00aa_00aa_00aa), (14, 0xcccc_0000_cccc), (28, 0xf0f0_f0f0)] {
        let differing = (squares ^ squares >> shift) & mask;
        squares ^= differing ^ differing << shift;
    }
    squares
}

#[inline]
fn with_a_flat_neighbour(free: u64) -> u64 {
    let firsts = free & free >> 1 & 0x7f7f_7f7f_7f7f_7f7f;
    firsts | firsts << 1
}

/// The squares of as many upright dominoes as fit.
#[inline]
fn packed(mut free: u64) -> u64 {
    let mut covered = 0;
    while free & free >> 8 != 0 {
        let first = free & free >> 8 & !(free << 8);
        covered |= first * 0x101;
        free &= !covered;
    }
    covered
}

/// The upright dominoes that the other player cannot spoil, and those that fit beside them.
#[inline]
fn safe_and_vulnerable(free: u64) -> (u32, u32) {
    let safe = packed(free & !with_a_flat_neighbour(free));
    (safe.count_ones() / 2, packed(free & !safe).count_ones() / 2)
}

impl BoundedDomineering {
    pub fn new(rows: u32, columns: u32) -> Self {
        Self(Domineering::new(rows, columns).free)
    }
}

impl Position for BoundedDomineering {
    type Move = u32;

    #[inline]
    fn moves(&self) -> impl Iterator<Item = u32> {
        bits(self.0 & self.0 >> 8)
    }

    #[inline]
    fn play(&self, square: &u32) -> Result<Self> {
        let free = Domineering { free: self.0, is_upright: true }.play(square)?.free;
        Ok(Self(transposed(with_a_flat_neighbour(free) | free & (free >> 8 | free << 8))))
    }

    #[inline]
    fn kind(&self) -> GameKind {
        GameKind::Partisan
    }

    #[inline]
    fn canonical(&self) -> Option<Self> {
        let images = [self.0, self.0.reverse_bits()].map(|it| it.min(it.swap_bytes()));
        Some(Self(images[0].min(images[1])))
    }

    #[inline]
    fn solver_hint(&self) -> Option<i32> {
        let worth = |free| {
            let (safe, _) = safe_and_vulnerable(free);
            (2 * safe + 2 * packed(free).count_ones() + (free & free >> 8).count_ones()) as i32
        };
        Some(worth(self.0) - worth(transposed(self.0)))
    }

    fn shortcuts(&self) -> &impl Shortcuts<Self> {
        self
    }
}

impl Shortcuts for BoundedDomineering {
    /// A move spoils at most two of the other player's vulnerable dominoes.
    #[inline]
    fn winner(&self, mode: Mode, _: &mut Context) -> Result<Option<Player>> {
        let (mine, theirs, squares) = (self.0, transposed(self.0), self.0.count_ones());
        let most = |free, others: u32| (packed(free).count_ones()).min(squares - 2 * others) / 2;
        let ((safe, vulnerable), other) = (safe_and_vulnerable(mine), safe_and_vulnerable(theirs));
        let (my_least, their_least) = (safe + vulnerable.div_ceil(3), other.0 + other.1 / 3);
        Ok(match mode {
            Mode::Normal if my_least > most(theirs, my_least) => Some(Player::First),
            Mode::Normal if their_least >= most(mine, their_least) => Some(Player::Second),
            _ => None,
        })
    }
}

/// The free squares of a grid, a byte for each row, whose top bit stays clear. With `CRAM` a move
/// takes two neighbours. Otherwise it takes a square with all its neighbours, as in Node Kayles.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Grid<const CRAM: bool>(u64);

#[inline]
fn with_neighbours(squares: u64) -> u64 {
    squares | squares << 1 | squares >> 1 | squares << 8 | squares >> 8
}

impl<const CRAM: bool> Grid<CRAM> {
    pub fn new(rows: u32, columns: u32) -> Self {
        Self((0..rows).map(|row| ((1 << columns) - 1) << (8 * row)).sum())
    }
}

impl<const CRAM: bool> Position for Grid<CRAM> {
    /// The domino, or the one square.
    type Move = u64;

    #[inline]
    fn moves(&self) -> impl Iterator<Item = u64> {
        let (flat, upright) = (self.0 & self.0 >> 1, self.0 & self.0 >> 8);
        let (first, shape, second) = if CRAM { (flat, 0b11, upright) } else { (self.0, 1, 0) };
        bits(first).map(move |at| shape << at).chain(bits(second).map(|at| 0x101 << at))
    }

    #[inline]
    fn play(&self, &squares: &u64) -> Result<Self> {
        let shape = squares.checked_shr(squares.trailing_zeros());
        let is_move = if CRAM { matches!(shape, Some(0b11 | 0x101)) } else { shape == Some(1) };
        if !is_move || squares & !self.0 != 0 {
            return Err(Error::illegal_move("no room there"));
        }
        Ok(Self(self.0 & !if CRAM { squares } else { with_neighbours(squares) }))
    }

    /// The same shape in the corner, either way up.
    #[inline]
    fn canonical(&self) -> Option<Self> {
        let columns = self.0.to_le_bytes().iter().fold(0, |all, row| all | row);
        let to_corner =
            |free: u64| free >> (free.trailing_zeros() / 8 * 8 + columns.trailing_zeros());
        (self.0 != 0).then(|| Self(to_corner(self.0).min(to_corner(self.0.swap_bytes()))))
    }

    /// The region around the first free square, and the rest, which may split again.
    #[inline]
    fn components(&self) -> Option<Vec<Self>> {
        let (mut region, mut before) = (self.0 & self.0.wrapping_neg(), 0);
        while region != before {
            (before, region) = (region, with_neighbours(region) & self.0);
        }
        (region != self.0).then(|| vec![Self(region), Self(self.0 ^ region)])
    }
}
