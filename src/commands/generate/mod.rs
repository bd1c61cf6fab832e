//! `generate`: scenarios to test an engine on.

mod features;
mod layout;
mod motion;
mod recipe;
mod rng;
mod shape;

use clap::{ValueEnum, value_parser};

use self::{features::Feature, recipe::Recipe};
use super::pair::fields;
use crate::{
    command::{Command, Emit, Needs, Spec, Stop},
    record::{Leniency, Record, Scenario},
};

#[derive(clap::Args)]
pub struct Generate {
    /// How many scenarios to write
    #[arg(long, value_name = "N", default_value_t = 100)]
    count: u64,
    /// The same seed gives the same scenarios
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
    /// Dimensions: 1, 2 or 3 [default: 2, or 3 with tensors]
    #[arg(long, value_name = "N", value_parser = value_parser!(u8).range(1..=3))]
    dim: Option<u8>,
    /// Features to include
    #[arg(long, value_name = "FEATURES", value_delimiter = ',')]
    with: Vec<Feature>,
}

pub const SPEC: Spec = Spec {
    name: "generate",
    about: "Write scenarios to test a physics engine on",
    examples: &[
        "collide generate --count 1000 | ./my_engine | collide check --expect-count 1000",
        "collide generate --with shapes,friction,spin,moving-walls,edge-cases",
        "collide generate --dim 3 --with friction,spin --format csv -o scenarios.csv",
    ],
    fields: fields::IMPACT,
    main_options: &["count", "seed", "dim", "with", "format", "output"],
    reads_input: false,
    takes_uncertainty: false,

    ..Spec::of::<Generate, ()>()
};

impl Command for Generate {
    fn run(&self, _: &Scenario<'_>, emit: Emit<'_>) -> Result<(), Stop> {
        let neediest = self.with.iter().max_by_key(|feature| feature.fewest_dimensions());
        let fewest = neediest.map_or(1, |feature| feature.fewest_dimensions());
        let dimension = self.dim.map_or(fewest.max(2), usize::from);
        if let Some(feature) = neediest.and_then(Feature::to_possible_value)
            && dimension < fewest
        {
            let name = feature.get_name();
            let enough = if fewest == 2 { "2 or --dim 3" } else { "3" };
            return Err(format!(
                "--with: {name} is not available in {dimension}D; use --dim {enough}"
            )
            .into());
        }
        let features = self.with.iter().map(|feature| feature.with_needed()).sum();
        let recipe = Recipe { seed: self.seed, dimension, features };
        let mut record = Record::default();
        for index in 0..self.count {
            record.clear();
            recipe.fill(index, &mut record)?;
            emit(&Scenario::new(&mut record, Leniency::default())?, &())?;
        }
        Ok(())
    }

    fn needs(&self) -> Needs {
        Needs { row_count: Some(self.count), ..Needs::default() }
    }
}
