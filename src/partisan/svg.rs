//! A thermograph as a picture. Floats only place the lines: each label is exact.

use num_bigint::BigInt;
use num_rational::BigRational;
use num_traits::{ToPrimitive, Zero};

use super::thermograph::Thermograph;

/// The size of the plot, and the margin around it, in pixels.
const WIDTH: f64 = 400.0;
const HEIGHT: f64 = 300.0;
const MARGIN: f64 = 30.0;
/// The room that a label needs, for each character and for its line.
const CHARACTER: f64 = 8.0;
const LINE: f64 = 14.0;

impl Thermograph {
    /// The picture, as an SVG document. As is usual, temperature rises upwards, and values to the left.
    pub fn to_svg(&self) -> String {
        let (zero, one) = (BigRational::zero(), BigRational::from(BigInt::from(1)));
        // The walls are furthest apart at the bottom. The mast gets a fifth of the height.
        let (leftmost, rightmost) = (&self.left[0].1 + &one / BigInt::from(4), &self.right[0].1);
        let width = &leftmost - rightmost + &one / BigInt::from(4);
        let hottest = if self.temperature > zero { &self.temperature } else { &zero };
        let height = (hottest + &one) * BigInt::from(5) / BigInt::from(4);
        let share = |part: BigRational, whole: &BigRational| (part / whole).to_f64().unwrap_or(0.0);

        // The most telling labels come first, since one that would cover an earlier one is left out.
        let corners = || self.left.iter().chain(&self.right).rev();
        let heats = [&self.temperature, &zero].into_iter().chain(corners().map(|it| &it.0));
        let heats: Vec<_> = heats.map(|heat| (heat, heat.to_string())).collect();
        let stops = [&self.left, &self.right].map(|wall| stop_at_zero(wall));
        let worths = [&self.mean].into_iter().chain(&stops).chain(corners().map(|it| &it.1));
        let longest = heats.iter().map(|(_, label)| label.len()).max().unwrap_or(0);
        let (left, bottom) = (MARGIN + CHARACTER * longest as f64, MARGIN + HEIGHT);
        let x = |worth: &BigRational| left + WIDTH * share(&leftmost - worth, &width);
        let y = |heat: &BigRational| bottom - HEIGHT * share(heat + &one, &height);

        let (right, all_high) = (left + WIDTH, bottom + MARGIN + LINE);
        let all_wide = right + MARGIN;
        let mut svg = format!(
            "<svg xmlns='http://www.w3.org/2000/svg' width='{all_wide}' height='{all_high}' \
             viewBox='0 0 {all_wide} {all_high}' font-family='sans-serif' font-size='12'>\n\
             <title>A thermograph with mean {} and temperature {}</title>\n\
             <rect width='100%' height='100%' fill='white'/>\n",
            self.mean, self.temperature
        );
        let (mut rows, mut columns) = (Vec::new(), Vec::new());
        for (heat, label) in &heats {
            let (y, colour) = (y(heat), if heat.is_zero() { "#777" } else { "#ddd" });
            if claim(&mut rows, y, LINE) {
                svg += &format!(
                    "<path d='M{left} {y:.1}H{right}' stroke='{colour}'/>\
                     <text x='{}' y='{y:.1}' dy='4' text-anchor='end'>{label}</text>\n",
                    left - CHARACTER
                );
            }
        }
        for worth in worths {
            let (x, label) = (x(worth), worth.to_string());
            if claim(&mut columns, x, CHARACTER * (label.len() + 1) as f64) {
                svg += &format!(
                    "<path d='M{x:.1} {MARGIN}V{bottom}' stroke='#ddd'/>\
                     <text x='{x:.1}' y='{bottom}' dy='18' text-anchor='middle'>{label}</text>\n"
                );
            }
        }
        let mast = format!("{:.1},{MARGIN}", x(&self.mean));
        let foot = format!("{:.1},{:.1}", x(&self.mean), y(&self.temperature));
        let points = |wall: &[(BigRational, BigRational)]| {
            let point = |(heat, worth): &_| format!("{:.1},{:.1}", x(worth), y(heat));
            wall.iter().map(point).collect::<Vec<_>>().join(" ")
        };
        for (points, colour) in [
            (points(&self.left), "#1f5fbf"),
            (points(&self.right), "#c8302b"),
            (format!("{foot} {mast}"), "black"),
        ] {
            svg += &format!(
                "<polyline points='{points}' fill='none' stroke='{colour}' stroke-width='2'/>\n"
            );
        }
        svg + "</svg>\n"
    }
}

/// Where `wall` crosses the temperature 0.
fn stop_at_zero(wall: &[(BigRational, BigRational)]) -> BigRational {
    let above = wall.partition_point(|(heat, _)| *heat <= BigRational::zero()).max(1);
    let (heat, worth) = &wall[above - 1];
    let Some((next_heat, next_worth)) = wall.get(above) else { return worth.clone() };
    worth - heat * (next_worth - worth) / (next_heat - heat)
}

/// Takes the room for a label of this `size` around `centre`, unless some of it is `taken`.
fn claim(taken: &mut Vec<(f64, f64)>, centre: f64, size: f64) -> bool {
    let is_free =
        taken.iter().all(|(other, theirs)| (centre - other).abs() >= size.midpoint(*theirs));
    taken.extend(is_free.then_some((centre, size)));
    is_free
}
