//! Guesses from terms that are fractions.
//!
//! They are multiplied by their common denominator. That changes no linear recurrence, and only a
//! constant in a rational generating function, so those two shapes are sought. In any other, that large
//! number would be part of the formula, or pass for evidence.

use num_bigint::BigInt;
use num_integer::Integer;
use num_rational::BigRational;
use num_traits::{One, Zero};

use super::answer::MOST_PREDICTED;
use super::classic::within_limits;
use super::evidence::Evidence;
use super::{Formula, GeneratingFunction, Guess, Guesser, rational, recurrence};
use crate::context::Context;
use crate::error::{Error, Result};

impl Guesser {
    /// [`Self::terms`] for fractions. Unless all are whole, it seeks only a rational generating
    /// function and a linear recurrence, and [`Guess::next_fractions`] predicts.
    ///
    /// ```
    /// use playcount::{BigRational, Context, guess::Guesser};
    ///
    /// let terms = Vec::from_iter((1..20).map(|n| BigRational::new(1.into(), n.into())));
    /// let guess = Guesser::new().fractions(1, &terms, &Context::new())?;
    /// assert_eq!(guess.recurrence().expect("one fits").to_string(), "n*a(n) = (n-1)*a(n-1) for n >= 2");
    /// # Ok::<(), playcount::Error>(())
    /// ```
    ///
    /// # Errors
    /// Those of [`Self::terms`], and [`Unsupported`](crate::ErrorKind::Unsupported) with a modulus.
    pub fn fractions(self, first: i64, terms: &[BigRational], context: &Context) -> Result<Guess> {
        let (budget, mut common) = (context.budget(), BigInt::one());
        for term in terms {
            common *= term.denom() / term.denom().gcd(&(&common % term.denom()));
            budget.check_memory(terms.len() as f64 * common.bits() as f64 / 4.0, "the guess")?;
            budget.check_cancelled()?;
        }
        let whole = Vec::from_iter(terms.iter().map(|term| &common / term.denom() * term.numer()));
        if common.is_one() {
            return self.terms(first, &whole, context);
        } else if self.modulus.is_some() {
            return Err(Error::unsupported("terms that are fractions take no modulus"));
        }
        let mut guess = Guess::blank(first, &whole, None, budget)?;
        let (evidence, left_out) = (&Evidence::new(first, &whole, budget), &mut guess.left_out);
        let scaled =
            within_limits("a rational generating function", rational::find(evidence), left_out)?;
        let function = scaled.as_ref().and_then(Formula::function);
        let found = recurrence::find(evidence, function.as_ref().map(|it| &it.denominator[..]));
        let recurrence = within_limits("a recurrence", found, left_out)?;
        if let Some((GeneratingFunction { numerator, denominator, shift }, scaled)) =
            function.zip(scaled)
        {
            let shared = numerator.iter().fold(common.clone(), |shared, it| shared.gcd(it));
            let numerator = numerator.iter().map(|it| it / &shared).collect();
            let denominator = denominator.iter().map(|it| it * (&common / &shared)).collect();
            guess.formulas.push(rational::written(shift, numerator, denominator, scaled.fit));
        }
        guess.formulas.extend(recurrence.map(|it| Formula::of_recurrence(it.without_terms())));
        (guess.terms, guess.fractions) = (whole, terms.to_vec());
        Ok(guess)
    }
}

impl Guess {
    /// [`Self::next_terms`], for terms that may be fractions.
    ///
    /// # Errors
    /// Those of [`Self::next_terms`].
    pub fn next_fractions(&self, count: usize, context: &Context) -> Result<Vec<BigRational>> {
        let (Some(formula), 1.., ..=MOST_PREDICTED) =
            (self.formulas.first(), self.fractions.len(), count)
        else {
            return Ok(self.next_terms(count, context)?.into_iter().map(Into::into).collect());
        };
        let (mut terms, mut bytes) = (self.fractions.clone(), 0.0);
        for (done, n) in (0..count as u64).zip(self.last_index() + 1..) {
            context.budget().report(done, Some(count as u64))?;
            let coefficients = match formula.recurrence() {
                Some(found) => recurrence::values(&found.coefficients, n),
                None => formula.function().expect("it is the other shape").denominator,
            };
            if coefficients[0].is_zero() {
                return Err(Error::out_of_range(format_args!("the formula leaves a({n}) open")));
            }
            let earlier = terms.iter().rev().zip(&coefficients[1..]).map(|(term, c)| term * c);
            let term = -earlier.sum::<BigRational>() / &coefficients[0];
            let bits = (term.numer().bits() + term.denom().bits()) as f64;
            let steps =
                (count as u64 - done) as f64 * coefficients.len() as f64 * bits * bits / 64.0;
            bytes += bits / 8.0;
            context.budget().check_steps(steps, "predicting the terms")?;
            context.budget().check_memory(bytes, "the list of predicted terms")?;
            terms.push(term);
        }
        Ok(terms.split_off(self.fractions.len()))
    }
}
