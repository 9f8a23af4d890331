use std::hash::{BuildHasher, RandomState};
use std::io::Write;
use std::path::PathBuf;

use playcount::games::footsteps::{Entrant, Format};
use serde_json::json;

use super::common::{ArenaOptions, STRATEGIES, entrant};
use super::heat_map;
use crate::shared::{Failure, Fallible, Job, bail, files, typed};

const EXAMPLES: &str = "Examples:
  playcount footsteps tournament --seed 7 --log matches.txt
  playcount footsteps tournament --expected --svg who-beats-whom.svg
  playcount footsteps tournament --eliminate --json
  playcount footsteps tournament classic optimal --expected
  playcount footsteps tournament fractor:3 constant:12 constant:17 die:8 --games 100";

/// Print the standings after every pair of strategies has played a match
///
/// Winning more games than the other earns a point. Ties in the standings go to more games won, and
/// then to the earlier entry.
#[derive(clap::Args)]
#[command(after_help = format!("{STRATEGIES}\n\n{EXAMPLES}"))]
pub struct Args {
    /// The entries; `classic` stands for the 64 of the published tournament
    #[arg(value_name = "STRATEGY", default_value = "classic")]
    strategies: Vec<String>,
    /// The games in a match
    #[arg(long, value_name = "N", default_value = "4", value_parser = typed::positive, allow_hyphen_values = true)]
    games: u64,
    /// The same seed gives the same tournament [default: a fresh one, given in a note]
    #[arg(long, value_name = "S", value_parser = typed::number::<u64>, allow_hyphen_values = true)]
    seed: Option<u64>,
    /// Compute the mean of all such tournaments, instead of sampling one
    #[arg(long)]
    expected: bool,
    /// Drop the last and play again until one is left; points are from each one's last round
    #[arg(long)]
    eliminate: bool,
    /// Print, instead of the standings, each three of which each beats the next in a circle
    #[arg(long, conflicts_with = "eliminate")]
    triples: bool,
    /// Write a line for each match of the first round: number;first's wins;second's wins;draws;turns;
    #[arg(long, value_name = "FILE")]
    log: Option<PathBuf>,
    /// Draw a heat map of who beats whom in the first round
    #[arg(long, value_name = "FILE")]
    svg: Option<PathBuf>,
    #[command(flatten)]
    arena: ArenaOptions,
    /// Print one JSON list
    #[arg(long)]
    json: bool,
}

pub fn run(args: Args, job: &mut Job) -> Fallible {
    let mut entrants = Vec::new();
    for text in &args.strategies {
        match typed::tidy(text).as_str() {
            "classic" => entrants.extend(Entrant::classic()),
            _ => entrants.push(entrant(text)?),
        }
    }
    let check = |path: &Option<PathBuf>| match path {
        Some(path) => files::check_writable(path).map_err(Failure::file("write", path)),
        None => Ok(None),
    };
    let (log, svg) = (check(&args.log)?, check(&args.svg)?);
    if (log.is_some() && log == svg) || (args.log.is_some() && args.log == args.svg) {
        bail!("--log and --svg name the same file; give each its own");
    }
    let seed = args.seed.unwrap_or_else(|| RandomState::new().hash_one(()));
    let sampled = Format::sampled(args.games, seed);
    let format = if args.expected { Format::expected(args.games) } else { sampled };
    let format = format.with_elimination(args.eliminate);
    let tournament = args.arena.arena()?.tournament(&entrants, format, &mut job.context)?;
    if args.seed.is_none() && !args.expected {
        job.note(format_args!("--seed {seed} gives this tournament again"));
    }

    let save = |path: &PathBuf, text: String| {
        files::write_atomic(path, text.as_bytes()).map_err(Failure::file("write", path))
    };
    if let Some(path) = &args.log {
        save(path, tournament.matches.iter().map(|played| format!("{played}\n")).collect())?;
    }
    if let Some(path) = &args.svg {
        let svg = heat_map::draw(&tournament, &entrants, args.expected);
        save(path, svg.map_err(|error| Failure::new(format_args!("cannot draw: {error}")))?)?;
    }
    if args.triples {
        let named = |triple: [usize; 3]| triple.map(|entrant| entrants[entrant].name());
        return print_triples(tournament.triples().map(named), args.json, job);
    }
    let standings = tournament.standings().iter().map(|line| (&entrants[line.entrant()], line));
    if args.json {
        let lines = standings.map(|(entrant, line)| {
            let points =
                if args.expected { json!(line.points()) } else { json!(line.points() as u64) };
            json!({ "name": entrant.name(), "points": points })
        });
        return job.json(&lines.collect());
    }
    let decimals = if args.expected { 3 } else { 0 };
    writeln!(job.out, "place   points  games won  strategy")?;
    for (place, (entrant, line)) in (1..).zip(standings) {
        let (points, wins) = (line.points, line.wins);
        writeln!(job.out, "{place:>5} {points:>8.decimals$} {wins:>10.decimals$}  {entrant}")?;
    }
    Ok(())
}

/// One at a time, since there may be millions.
fn print_triples<'a>(
    triples: impl Iterator<Item = [&'a str; 3]>,
    json: bool,
    job: &mut Job,
) -> Fallible {
    if json {
        write!(job.out, "[")?;
        for (index, names) in triples.enumerate() {
            write!(job.out, "{}{}", if index == 0 { "" } else { "," }, json!(names))?;
        }
        return Ok(writeln!(job.out, "]")?);
    }
    for [a, b, c] in triples {
        writeln!(job.out, "{a} > {b} > {c} > {a}")?;
    }
    Ok(())
}
