//! What the log says of the choice of engine.

use std::cell::RefCell;
use std::ops::ControlFlow;

use playcount::{Budget, Context, FnGame, Mode, Result};

use crate::support::position;

thread_local! {
    static LINES: RefCell<Vec<String>> = const { RefCell::new(Vec::new()) };
}

/// Keeps each thread's lines apart, since tests run side by side.
struct Recorder;

impl log::Log for Recorder {
    fn enabled(&self, metadata: &log::Metadata<'_>) -> bool {
        (metadata.target(), metadata.level()) == ("playcount", log::Level::Info)
    }

    fn log(&self, record: &log::Record<'_>) {
        if self.enabled(record.metadata()) {
            LINES.with_borrow_mut(|lines| lines.push(record.args().to_string()));
        }
    }

    fn flush(&self) {}
}

/// The lines that `question` logs, each cut short at the numbers of its reason.
pub fn logged<T>(question: impl FnOnce(&mut Context) -> Result<T>) -> Vec<String> {
    // Only the first test to come here sets it.
    _ = log::set_logger(&Recorder);
    log::set_max_level(log::LevelFilter::Info);
    LINES.take();
    question(&mut Context::new().for_one_question()).unwrap();
    let short = |line: String| line.split(": ").take(2).collect::<Vec<_>>().join(": ");
    LINES.take().into_iter().map(short).collect()
}

/// Clear one of so many bits or, with `pairs`, two neighbours.
fn bits(count: u32, pairs: bool) -> FnGame<u32> {
    FnGame::new((1 << count) - 1, move |&set| {
        let masks = (0..count)
            .flat_map(move |at| [1 << at, 3 << at].into_iter().take(1 + usize::from(pairs)));
        masks.filter(move |mask| set & mask == *mask).map(move |mask| set ^ mask)
    })
}

fn heaps(start: Vec<u32>) -> FnGame<Vec<u32>> {
    let split = |heaps: &Vec<u32>| {
        let options = |at: usize| (0..heaps[at]).map(move |left| (at, left));
        let after = |(at, left): (usize, u32)| {
            [&heaps[..at], &[left, heaps[at] - 1 - left], &heaps[at + 1..]].concat()
        };
        Vec::from_iter((0..heaps.len()).flat_map(options).map(after))
    };
    FnGame::new(start, split).with_components(|heaps| heaps.chunks(1).map(Vec::from).collect())
}

const LARGE: &str = "count: search hands over to the sweep, because the game is large and wide";
const REPEATING: &str =
    "count: the sweep hands over to search, because the same positions keep coming back";

#[test]
fn a_question_logs_its_engine_and_each_hand_over() {
    assert_eq!(logged(|it| it.count(&position("piles:20"))), ["count: by the game's own shortcut"]);
    assert_eq!(logged(|it| it.count(&bits(5, false))), ["count: by search"]);
    assert_eq!(logged(|it| it.count(&bits(13, false))), ["count: by search", LARGE]);
    assert_eq!(logged(|it| it.count(&bits(13, true))), ["count: by search", LARGE, REPEATING]);
    assert_eq!(
        logged(|it| it.nim_value(&bits(13, true))),
        [
            "nim_value: by search",
            "nim_value: search hands over to the solver, because the game is large and wide"
        ]
    );
    assert_eq!(
        logged(|it| it.lengths(&heaps(vec![9, 9]))),
        [
            "lengths: by search",
            "lengths: search hands over to the engine of sums, because the game splits into components"
        ]
    );
}

#[test]
fn a_search_that_runs_out_of_memory_is_followed_by_a_wasteful_sweep() {
    let game = bits(14, true);
    let lines = logged(|context| {
        context.set_budget(Budget::new().with_memory(900 << 10));
        let plays = context.count(&game)?;
        assert_eq!(
            Ok(plays),
            playcount::fold(&game, |_, after: &[u64]| after.iter().sum::<u64>().max(1))
                .map(Into::into)
        );
        Ok(())
    });
    assert_eq!(lines[3], "count: search hands over to the sweep, because it ran out of memory");
}

#[test]
fn the_questions_that_another_asks_add_no_lines() {
    let game = bits(6, true);
    let play = playcount::sample(&game, 1).unwrap();
    assert_eq!(logged(|it| it.sample(&game, 1)), ["count: by search"]);
    assert_eq!(logged(|it| it.rank(&game, &play)), ["count: by search"]);
    assert_eq!(logged(|it| it.best_moves(&game, Mode::Normal)), ["outcome: by search"]);
    assert_eq!(logged(|it| it.choose_move(&game, Mode::Misere, 0)), ["outcome: by search"]);
    let asking = |context: &mut Context| context.try_fold(&game, |at, _, inner| inner.count(at));
    assert_eq!(logged(asking), ["fold: by search"]);
    let table = |context: &mut Context| {
        let term = |n| Ok(bits(n as u32, false));
        context.count_each(1..=14, term, None, |_, _| ControlFlow::Continue(()))
    };
    assert_eq!(logged(table), ["count: by search", LARGE, REPEATING]);
}

#[test]
fn a_token_game_says_why_it_leaves_ranked_layers() {
    use playcount::TokenGame;
    use playcount::games::tokens::Rule;

    let heap = |weight: u64| {
        TokenGame::new([("heap", 5)], [Rule::new().take("heap", 1).weight(weight)]).unwrap()
    };
    let lines = |game: &TokenGame, has_test: bool| {
        logged(|context| {
            let paths = context.paths(game);
            if has_test { paths.goal(|_| true) } else { paths }.collect::<Result<Vec<_>>>()
        })
    };
    let hand_over = "token game: ranked layers hand over to hash tables after 0 moves, because the";
    assert_eq!(lines(&heap(2), false), ["paths: by the sweep", "token game: on ranked layers"]);
    assert_eq!(lines(&heap(2), true)[1], format!("{hand_over} goal is a function, and not bounds"));
    let heavy = lines(&heap(1 << 40), false);
    assert_eq!(
        heavy[1],
        format!("{hand_over} weights of the moves into one position add up to 2^30 or more")
    );
}
