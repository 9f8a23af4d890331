//! The screens of text. Backticks mark keys, `# ` a heading, and a tab a table's second column.

use super::formats::SELECTORS;
use super::game::{Game, reminder};
use super::layout::wrap;
use super::state::command::{COMMANDS, Command};

#[derive(Clone, Copy, Debug)]
pub enum Page {
    Pause,
    Help,
    Command(&'static Command),
    Rules,
    About,
}

const KEYS: &str = "\
# Keys
a move, `Enter`\tplay it; `Esc` drops it. `:rules` shows how to type one
`n`  `p`\tthe same game again; pause
`u`  `r`  `3u`  `3r`\tundo and redo a move with its reply
`?` or `F8`\tthe assistant: the mathematics of the position
`:`  `Tab`  `Esc`\tthe command line; complete; close
`k`  `j`  `Up`  `Down`\tearlier and later commands
`Ctrl-k`  `Ctrl-j`\tmove in the completion box (or `Ctrl-Up`, `Ctrl-Down`)
`Alt-k`  `Alt-j`\tscroll the history (or `PageUp`, `PageDown`)
`gg`  `G`\tits top (or `K`, `Home`); its bottom (or `J`, `End`)
`Ctrl-u`  `Ctrl-d`\tscroll a large board (`Ctrl-y`, `Ctrl-e`: one row)
`Left`  `Right`\tscroll it sideways
`ZZ`  `Ctrl-z`\tquit; suspend

# Commands (the first letters of a name will do)";

const ABOUT: &str = concat!(
    "# playcount ",
    env!("CARGO_PKG_VERSION"),
    "

playcount counts the plays of combinatorial games exactly. Here you can play each of its games \
against an opponent that makes no mistakes, and ask the assistant (`?`) how it does that.

Some are games of no strategy: every play has the same winner, whatever the players do. The fun \
is in seeing why, and in counting the ways.

The keys, the commands and the four games of matches follow Fauve's manual of Open Allumette. \
The games of no strategy are James Propp's, and FootSteps follows the Nomignolov project.

`playcount play --hall-of-fame` prints your best wins.

Licence: ",
    env!("CARGO_PKG_LICENSE"),
    "."
);

impl Page {
    pub fn title(self) -> &'static str {
        match self {
            Self::Pause => "Paused",
            Self::Help | Self::Command(_) => "Help",
            Self::Rules => "Rules",
            Self::About => "About",
        }
    }

    pub fn lines(self, game: &Game, width: usize) -> Vec<String> {
        let text = match self {
            Self::Pause => "The clock is stopped.\n\nPress `p` to go on.".into(),
            Self::Help => COMMANDS.iter().fold(KEYS.to_owned(), |text, command| {
                format!("{text}\n{}\t{}", usage(command), command.summary)
            }),
            Self::Command(command) => about_command(command),
            Self::Rules => rules(game),
            Self::About => ABOUT.into(),
        };
        wrap(&text, width)
    }
}

fn usage(command: &Command) -> String {
    format!("`:{}` {}", command.names[0], command.argument)
}

fn about_command(command: &Command) -> String {
    let mut text = format!("{}\t{}", usage(command), command.summary);
    for name in &command.names[1..] {
        text += &format!("\n`:{name}`\tthe same");
    }
    text += &format!("\n\n{}", command.details);
    if command.names[0] == "colorscheme" {
        text += &format!(" The selectors are {}.", SELECTORS.join(", ."));
    }
    text
}

fn rules(game: &Game) -> String {
    let hint = match game.setup.has_no_strategy {
        true => "This is a game of no strategy: the winner is fixed before the first move.",
        false => "The assistant (`?`) shows how to win.",
    };
    let (title, rules, aim) = (&game.setup.title, game.setup.rules(), game.setup.aim());
    let to_move = format!("# To move\n\n{}\n\nThen press `Enter`. {hint}", reminder(game));
    format!("# {title}\n\n{rules}\n\n# In this game\n\n{aim}.\n\n{to_move}")
}
