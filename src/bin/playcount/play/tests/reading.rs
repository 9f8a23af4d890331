//! Arguments, descriptors and the CSS subset.

use clap::Parser;
use ratatui::style::{Color, Style};

use crate::play::formats::{Role, Scheme};
use crate::play::{Args, rewrite_arguments};

#[derive(Parser)]
struct Program {
    #[command(flatten)]
    args: Args,
}

fn parsed(line: &str) -> Result<Args, String> {
    let arguments = rewrite_arguments(line.split_whitespace().map(Into::into).collect());
    let program = Program::try_parse_from(["play".into()].into_iter().chain(arguments));
    Ok(program.map_err(|error| error.to_string())?.args)
}

fn game(line: &str) -> Result<String, String> {
    let setup = parsed(line)?.setup()?;
    Ok(format!("{} {} {:?}", setup.title, setup.mode_name(), setup.first))
}

#[test]
fn flags_and_descriptors_choose_the_game() {
    for (lines, wanted) in [
        (&["", "-w take-the-last", ";", "+"][..], "trivial:16 ttl Person"),
        (&["-n 1e3 -w ltl", "--number=1000 -w let-the-last"], "trivial:1000 ltl Person"),
        (&["-v marienbad", "--variant Marienbad", "--varient marienbad"], "marienbad:4 ttl Person"),
        (&["-v whythoff -n 8", "wythoff:8,8"], "wythoff:8,8 ttl Person"),
        (
            &["+Marienbad;26;ttl", "+ Marienbad;26;ttl", "+;Marienbad;26;ttl", "TTL;26;MARIENBAD"],
            "marienbad:26 ttl Person",
        ),
        (
            &["-wythoff;8;ttl", "- wythoff;8;ttl", "8;-;wythoff", "-wythoff -n 8", "-8;wythoff"],
            "wythoff:8,8 ttl Computer",
        ),
        (&["-chocolate:4X5 -w ltl", "chocolate: 4 x 5 ltl -"], "chocolate:4x5 ltl Computer"),
        (&["footsteps:50", "footsteps"], "footsteps:50 optimal Person"),
        (&["footsteps:50 --against die:8", "--against=die:8"], "footsteps:50 die:8 Person"),
    ] {
        for line in lines {
            assert_eq!(game(line).as_deref(), Ok(wanted), "{line}");
        }
    }
    for flag in ["-c", "--colorscheme", "--colorsheme", "--color-sheme"] {
        assert_eq!(parsed(&format!("{flag} light")).unwrap().colorscheme.unwrap(), "light");
    }
}

#[test]
fn bad_arguments_name_their_cause() {
    for (line, words) in [
        ("-v chess", "is no variant"),
        ("-w win", "is no mode"),
        ("grundy;8;tll", "`tll` does not fit"),
        ("grundy;8 -n 9", "the size is given twice"),
        ("+grundy;-", "who starts is given twice"),
        ("piles:7 -n 9", "has its own size"),
        ("footsteps:50 --against nobody", "nobody"),
    ] {
        let fault = game(line).unwrap_err();
        assert!(fault.contains(words), "{line}: {fault}");
    }
}

#[test]
fn each_property_sets_its_part_of_a_look() {
    let css = "head, .WIN { color: rgb(1, 2, 3); background-color: ansi(7); font-weight: bold; \
               font-style: italic; text-decoration: underline; } .win { font-weight: lighter }";
    let scheme = Scheme::default().with_rules(css.as_bytes()).unwrap();
    let both = Style::new().fg(Color::Rgb(1, 2, 3)).bg(Color::Indexed(7)).italic().underlined();
    assert_eq!(scheme.style(Role::Head), both.bold());
    assert_eq!(scheme.style(Role::Win), both.dim());
}

#[test]
fn a_broken_scheme_gives_its_line_and_cause() {
    for (css, start) in [
        ("/* one\ntwo */\n.heed { color: red }", "line 3: `.heed` is no selector"),
        (".head {\n\n  color: #12345 }", "line 3: `#12345` is no colour"),
        (".head { color: rgb(1, 2, 256) }", "line 1: `rgb(1, 2, 256)` is no colour"),
        (".head {\n color: red\n background: blue }", "line 2: a `;` is missing"),
        ("\n.head { color: red;\n.win { color: red }", "line 2: this rule has no closing"),
        (".head { red }", "line 1: expected `property: value`"),
        (".head { font-weight: 700 }", "line 1: font-weight takes bold or"),
        ("body { }\n.head", "line 2: expected `{`"),
        ("\n\n/* open", "line 3: this comment has no closing"),
    ] {
        let fault = Scheme::default().with_rules(css.as_bytes()).unwrap_err();
        assert!(fault.starts_with(start), "{css:?}: {fault}");
    }
}
