//! Runs a scene to its end.

use std::rc::Rc;

use collide::{Ball, End, Event, PersistentContact, Simulation};

use super::{errors::explain, setup::Setup};
use crate::{
    command::{Gauge, Stop, Summary},
    output::Report,
    record::{Warning, Warnings},
    value::{InputError, escape_controls},
};

/// The progress bar hears of this many collisions at a time.
const COLLISIONS_PER_TICK: u64 = 4096;

/// A kind of row that a scene can give.
pub trait SceneRows: Report {
    type Summary: Summary<Self>;

    fn make(
        setup: Rc<Setup>,
        gauge: Option<&Gauge>,
        emit: impl FnMut(&Self) -> Result<(), Stop>,
    ) -> Result<(), Stop>;
}

#[derive(Clone)]
pub struct Ending {
    pub end: End,
    pub time: f64,
    pub collisions: u64,
    pub balls: Vec<Ball>,
    pub warnings: Warnings,
}

pub fn run(
    setup: &Setup,
    gauge: Option<&Gauge>,
    mut visit: impl FnMut(&Event) -> Result<(), Stop>,
) -> Result<Ending, Stop> {
    let scene = &setup.scene;
    let mut simulation = Simulation::new(scene).map_err(|error| explain(setup, error))?;
    let (mut collisions, mut assumes_elastic, mut reported_share) = (0_u64, false, 0.0);
    for event in &mut simulation {
        let event = event.map_err(|error| match collisions {
            0 => explain(setup, error),
            _ => explain(setup, error).at(format!("after collision {collisions}")),
        })?;
        assumes_elastic = assumes_elastic || setup.lacks_restitution(event.pair);
        collisions += 1;
        if let Some(gauge) = gauge.filter(|_| collisions.is_multiple_of(COLLISIONS_PER_TICK)) {
            let of_time = scene.until.map_or(0.0, |until| event.time / until);
            let share = of_time.max(collisions as f64 / scene.max_collisions as f64);
            gauge(COLLISIONS_PER_TICK, share - std::mem::replace(&mut reported_share, share));
        }
        visit(&event)?;
    }
    let (end, conventions) =
        (simulation.end().ok_or_else(InputError::overflow)?, simulation.conventions());
    let lasting = match end {
        End::Contact(_, PersistentContact::Pressing) => Some(Warning::Pressing),
        End::Contact(_, PersistentContact::Sliding) => Some(Warning::Sliding),
        End::Contact(_, PersistentContact::Crushing) => Some(Warning::Crushing),
        End::Contact(..) => Some(Warning::Chattering),
        _ => None,
    };
    let warnings = setup.warnings
        | Warnings::from_iter(lasting)
        | Warning::Count.when(end == End::Count && !setup.has_limit)
        | Warning::SceneAssumedElastic.when(assumes_elastic)
        | Warning::Simultaneous.when(conventions.simultaneous)
        | Warning::Settled.when(conventions.settled)
        | Warning::InitialOverlap.when(conventions.overlapped);
    Ok(Ending {
        end,
        time: simulation.time(),
        collisions,
        balls: simulation.balls().collect(),
        warnings,
    })
}

impl Ending {
    pub fn word(&self) -> &'static str {
        match self.end {
            End::Time => "time",
            End::Parted => "parted",
            End::Rest => "rest",
            End::Count => "count",
            _ => "contact",
        }
    }

    /// The word, and what it means here.
    pub fn reason(&self, setup: &Setup) -> String {
        let meaning = match self.end {
            End::Time => "the time given is reached".into(),
            End::Parted => "nothing will collide again".into(),
            End::Rest => "everything has come to rest".into(),
            End::Contact(pair, kind) => {
                let [a, b] = setup.names(pair).map(escape_controls);
                match kind {
                    PersistentContact::Pressing => format!("{a} and {b} press on each other"),
                    PersistentContact::Sliding => format!("{a} rubs along {b}"),
                    PersistentContact::Crushing => {
                        format!("{a} and {b} are forced into each other")
                    }
                    _ => format!("{a} and {b} keep touching"),
                }
            }
            _ => "the limit of collisions is reached".into(),
        };
        format!("{} ({meaning})", self.word())
    }
}
