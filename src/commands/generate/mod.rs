//! `generate`: scenarios to test an engine on.

mod recipe;
mod rng;

use clap::{ValueEnum, value_parser};

use self::recipe::Recipe;
use super::pair::fields;
use crate::{
    command::{Command, Emit, Stop},
    record::{Fields, Leniency, Record, Scenario},
};

#[derive(clap::Args)]
pub struct Generate {
    /// How many scenarios to write
    #[arg(long, value_name = "N", default_value_t = 100)]
    count: u64,
    /// The same seed gives the same scenarios
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
    /// Dimensions: 1, 2 or 3
    #[arg(long, value_name = "N", default_value_t = 2, value_parser = value_parser!(u8).range(1..=3))]
    dim: u8,
    /// Features to include
    #[arg(long, value_name = "FEATURES", value_delimiter = ',')]
    with: Vec<Feature>,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Feature {
    Friction,
    Spin,
    Walls,
    Overlap,
}

impl Command for Generate {
    type Report = ();
    type Summary = ();

    const NAME: &str = "generate";
    const ABOUT: &str = "Write scenarios to test a physics engine on";
    const EXAMPLES: &[&str] = &[
        "collide generate --count 1000 | ./my_engine | collide check --expect-count 1000",
        "collide generate --dim 3 --with friction,spin --format csv -o scenarios.csv",
    ];
    const FIELDS: Fields = fields::IMPACT;
    const READS_INPUT: bool = false;

    fn run(&self, _: &Scenario<'_>, mut emit: impl Emit<()>) -> Result<(), Stop> {
        let [friction, spin, walls, overlap] =
            [Feature::Friction, Feature::Spin, Feature::Walls, Feature::Overlap]
                .map(|feature| self.with.contains(&feature));
        if self.dim == 1 && (friction || spin) {
            return Err("--with: there is no friction or spin in 1D; use --dim 2 or --dim 3".into());
        }
        let recipe =
            Recipe { seed: self.seed, dimension: self.dim.into(), friction, spin, walls, overlap };
        let mut record = Record::default();
        for index in 0..self.count {
            record.clear();
            recipe.fill(index, &mut record)?;
            emit(&Scenario::new(&mut record, Leniency::default())?, &())?;
        }
        Ok(())
    }

    fn row_count(&self) -> Option<u64> {
        Some(self.count)
    }
}
