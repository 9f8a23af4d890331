//! The commands: one table that serves reading, completion and help.

use playcount::games;

use super::App;
use crate::play::formats::{descriptor::variant, quoted};
use crate::play::{pages::Page, storage::Storage};

#[derive(Debug)]
pub struct Command {
    /// The full name first.
    pub names: &'static [&'static str],
    /// Empty if it takes none.
    pub argument: &'static str,
    /// Takes the argument, and whether a `!` follows the command's name.
    pub run: fn(&mut App, &str, bool),
    pub summary: &'static str,
    pub details: &'static str,
}

pub const COMMANDS: &[Command] = &[
    Command {
        names: &["new", "n"],
        argument: "[game]",
        run: |app, game, _| app.new_game(game),
        summary: "start a game: variant, size and mode, or a position",
        details: "What you leave out stays as it is. A `-` lets the computer start, a `+` you. \
                  Tab lists the games.\n\n\
                  `:new marienbad 5`\tfive rows\n\
                  `:new ltl`\tthe same, but the last move loses\n\
                  `:new -wythoff;8;ttl`\ta descriptor; the computer starts\n\
                  `:new chocolate:4x5`\tany position of the library\n\
                  `:new footsteps:50`\tagainst the optimal strategy\n\
                  `:new against die:8`\tFootSteps against another one",
    },
    Command {
        names: &["saveas", "w", "write"],
        argument: "[name]",
        run: |app, name, replaces| _ = app.save(name, replaces),
        summary: "save this game",
        details: "With no name it uses the one last saved or opened, or else `game`. A name with \
                  a `/` in it is a path. If the name holds another game, only `:w!` replaces it. \
                  A file that is damaged, newer or no saved game is never replaced.",
    },
    Command {
        names: &["open", "o"],
        argument: "[name]",
        run: |app, name, _| app.open(name),
        summary: "go on with a saved game",
        details: "Tab lists your saved games. With no name it opens the one last saved or \
                  opened, or else `game`.",
    },
    Command {
        names: &["tip"],
        argument: "",
        run: |app, _, _| app.tip(),
        summary: "suggest a move",
        details: "A win after a tip, an undo or the assistant is marked as helped in the hall of \
                  fame.",
    },
    Command {
        names: &["rules"],
        argument: "",
        run: |app, _, _| app.show(Page::Rules),
        summary: "the rules of this game",
        details: "It also shows how to type a move.",
    },
    Command {
        names: &["help", "h"],
        argument: "[command]",
        run: |app, name, _| app.help(name),
        summary: "all the keys, or more about one command",
        details: "`j` and `k` scroll a page, and `Esc` closes it.",
    },
    Command {
        names: &["tutor"],
        argument: "",
        run: |app, _, _| app.start_tutorial(),
        summary: "learn by playing",
        details: "Your game waits, and `Esc` brings it back.",
    },
    Command {
        names: &["colorscheme", "c", "colorsheme"],
        argument: "[name]",
        run: |app, name, _| app.use_scheme(name),
        summary: "change the colours",
        details: "`default`, `light` and `molokai` are built in. Your own are CSS files in the \
                  folder playcount/schemes of your configuration folder, with rules such as\n\n\
                  `.head { color: #f92672; font-weight: bold }`\n\n\
                  The properties are color, background, font-weight, font-style and \
                  text-decoration.",
    },
    Command {
        names: &["about"],
        argument: "",
        run: |app, _, _| app.show(Page::About),
        summary: "what this is, and whom it owes",
        details: "It also shows the version.",
    },
    Command {
        names: &["wq", "x"],
        argument: "[name]",
        run: |app, name, replaces| app.has_quit |= app.save(name, replaces),
        summary: "save this game, and leave",
        details: "It saves as `:w` does, and stays if that fails. `:wq!` replaces another game.",
    },
    Command {
        names: &["quit", "q"],
        argument: "",
        run: |app, _, _| app.has_quit = true,
        summary: "leave",
        details: "`ZZ` and `Ctrl-c` do the same. None of them saves the game: `:wq` does.",
    },
];

fn starting_with(typed: &str) -> impl Iterator<Item = &'static Command> {
    COMMANDS.iter().filter(move |command| command.names.iter().any(|name| name.starts_with(typed)))
}

/// The command with this name, or else the only one whose name starts so.
pub fn find(name: &str) -> Result<&'static Command, String> {
    let wanted = name.trim_start_matches(':').trim_end_matches('!').to_lowercase();
    if let Some(command) = COMMANDS.iter().find(|it| it.names.contains(&wanted.as_str())) {
        return Ok(command);
    }
    let distance = |name: &&str| strsim::damerau_levenshtein(&wanted, name);
    let advice = match starting_with(&wanted).collect::<Vec<_>>()[..] {
        _ if wanted.is_empty() => ":help lists them".into(),
        [command] => return Ok(command),
        [first, second, ..] => format!("did you mean :{} or :{}?", first.names[0], second.names[0]),
        [] => match COMMANDS.iter().map(|command| command.names[0]).min_by_key(distance) {
            Some(name) if distance(&name) <= 2 => format!("did you mean :{name}?"),
            _ => ":help lists them".into(),
        },
    };
    Err(format!("{} is no command: {advice}", quoted(name)))
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Completion {
    /// The whole command line, if this is chosen.
    pub line: String,
    pub label: String,
    pub help: &'static str,
}

pub fn completions(line: &str, storage: &Storage) -> Vec<Completion> {
    let line = line.trim_start();
    let Some((name, argument)) = line.split_once(' ') else {
        let typed = line.to_lowercase();
        let complete = |command: &Command| Completion {
            line: command.names[0].to_owned() + if command.argument.is_empty() { "" } else { " " },
            label: command.names[0].into(),
            help: command.summary,
        };
        return starting_with(&typed).map(complete).collect();
    };
    let listed = |names: Vec<String>, help| names.into_iter().map(|name| (name, help)).collect();
    let mut word = argument.trim_start();
    let choices: Vec<(String, &str)> = match find(name).map(|command| command.names[0]) {
        Ok("new") => {
            word = word.rsplit([' ', ';']).next().unwrap_or(word).trim_start_matches(['+', '-']);
            game_choices()
        }
        Ok("saveas" | "wq" | "open") => listed(storage.save_names(), "a saved game"),
        Ok("colorscheme") => listed(storage.scheme_names(), "a colour scheme"),
        Ok("help") => COMMANDS.iter().map(|it| (it.names[0].into(), it.summary)).collect(),
        _ => Vec::new(),
    };
    let kept = &line[..line.len() - word.len()];
    choices
        .into_iter()
        .filter(|(label, _)| label.to_lowercase().starts_with(&word.to_lowercase()))
        .map(|(label, help)| Completion { line: format!("{kept}{label}"), label, help })
        .collect()
}

fn game_choices() -> Vec<(String, &'static str)> {
    let mut games: Vec<_> = games::all().collect();
    games.sort_by_key(|game| variant(game.name()).is_err());
    let start = |game: &games::GameInfo| variant(game.name()).unwrap_or(game.example()).to_owned();
    let modes = [("ttl", "take the last: the last move wins"), ("ltl", "let the last: it loses")];
    let games = games.into_iter().map(|game| (start(game), game.summary()));
    games.chain(modes.map(|(name, help)| (name.to_owned(), help))).collect()
}
