use crate::failure::{Failure, Outcome};

#[derive(clap::Args)]
pub struct Args {}

pub fn run(_: Args, _: &mut crate::job::Job) -> Outcome {
    Err(Failure::new("this command is not built yet"))
}
