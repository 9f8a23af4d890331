use std::io::Write;

use playcount::guess::{Estimate, Formula, Guess, Guesser, MARGIN, Shape};
use serde_json::{Value, json};

use crate::shared::input::{Input, Subject};
use crate::shared::{Failure, Fallible, Job, text, typed};

/// Conjecture a formula for a sequence: a period, a closed form, a recurrence and more
#[derive(clap::Args)]
#[command(after_help = "Examples:
  playcount guess 1,1,2,5,14,42,132,429,1430,4862
  playcount guess mozes:-n,2n+1,-n
  playcount guess nim:n,n,n --to 60 --json
  playcount guess chocolate:2xn --to 30 --next 2
  playcount guess trivial:n --mod 10
  playcount guess b002846.txt

Exit: 0 a formula fits; 1 none does; 2 bad input, or too large.")]
pub struct Args {
    #[command(flatten)]
    subject: Subject,
    /// The last index [default: as far as an answer needs, for up to ten seconds]
    #[arg(long, value_name = "N", value_parser = typed::number::<i128>, allow_hyphen_values = true)]
    to: Option<i128>,
    /// Seek only a period of the terms modulo M
    #[arg(long = "mod", value_name = "M", value_parser = typed::positive, allow_hyphen_values = true)]
    modulus: Option<u64>,
    /// Also print the next N terms that the first formula predicts
    #[arg(long, value_name = "N", value_parser = typed::number::<usize>, allow_hyphen_values = true)]
    next: Option<usize>,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

pub fn run(args: Args, job: &mut Job) -> Fallible {
    let guesser = Guesser::new().with_modulus(args.modulus);
    let guess = match args.subject.read(args.to, job)? {
        Input::Source { source, first, last } => {
            guesser.with_last(last).source(first, &source, &mut job.context)?
        }
        Input::Terms(terms) => {
            guesser.terms(terms.first_index().unwrap_or(0), terms.values(), &job.context)?
        }
    };
    if let Some(reason) = &guess.stopped {
        job.note(format_args!("the terms stop at n = {}: {reason}", guess.last_index()));
    }
    guess.left_out.iter().for_each(|shape| job.note(format_args!("left out: {shape}")));
    let next =
        args.next.filter(|_| guess.is_found()).map(|count| guess.next_terms(count, &job.context));
    let next: Option<Vec<_>> =
        next.transpose()?.map(|terms| terms.iter().map(text::signed).collect());
    if args.json {
        job.json(&object(&guess, next))?;
    } else {
        writeln!(job.out, "{guess}")?;
        for (n, term) in (guess.last_index() + 1..).zip(next.into_iter().flatten()) {
            writeln!(job.out, "Predicted: a({n}) = {term}")?;
        }
    }
    if guess.is_found() { Ok(()) } else { Err(Failure::SaysNo) }
}

fn object(guess: &Guess, next: Option<Vec<String>>) -> Value {
    let value = |estimate: &Option<Estimate>| estimate.as_ref().map(|it| it.value);
    let (mut object, mut fits, mut further) =
        (json!({ "from": guess.first_index(), "to": guess.last_index() }), json!({}), Vec::new());
    for shape in ["period", "polynomial", "rational", "closed_form", "recurrence", "algebraic"] {
        (object[shape], fits[shape]) = (Value::Null, Value::Null);
    }
    for formula in &guess.formulas {
        let Formula { shape, fit, .. } = formula;
        let (name, text) = (shape.to_string(), formula.to_string());
        let fit = json!({ "from": fit.from, "to": fit.to, "spare": fit.spare });
        if shape.is_classic() {
            (object[&name], fits[&name]) = (parts(formula, guess.modulus), fit);
        } else {
            let expression = Some(formula.expression()).filter(|it| !it.is_empty());
            further
                .push(json!({ "shape": name, "text": text, "expression": expression, "fit": fit }));
        }
    }
    object["growth"] = json!(guess.growth.as_ref().map(|growth| json!({
        "C": value(&growth.constant),
        "gamma": growth.gamma.value,
        "mu": value(&growth.mu),
        "alpha": value(&growth.alpha),
    })));
    (object["fits"], object["margin"]) = (fits, MARGIN.into());
    object["ruled_out"] = guess.ruled_out().into();
    if !further.is_empty() {
        object["further"] = further.into();
    }
    if let Some(next) = next {
        object["next"] = next.into();
    }
    object
}

/// The field for a formula of a classic shape.
fn parts(formula: &Formula, modulus: Option<u64>) -> Value {
    match &formula.shape {
        Shape::Period { length } => json!({
            "length": length,
            "from": formula.fit.from,
            "modulus": modulus.map(|modulus| modulus.to_string()),
        }),
        Shape::Recurrence(recurrence) => json!({
            "order": recurrence.order(),
            "degree": recurrence.degree(),
            "from": recurrence.holds_from(),
            "coefficients": Value::from_iter(
                recurrence.coefficients.iter().map(|row| Value::from_iter(row.iter().map(text::signed)))
            ),
        }),
        _ => formula.expression().into(),
    }
}
