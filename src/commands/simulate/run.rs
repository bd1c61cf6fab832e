//! Runs a scene to its end.

use collide::{Ball, End, Event, Partner, PersistentContact, Simulation};

use super::{
    errors::explain,
    order::{Approaches, needs_positions},
    setup::{MAX_COLLISIONS, NamedScene},
};
use crate::{
    analysis::{Warning, Warnings, setup::normal::COLLINEAR},
    command::{Gauge, Stop},
    value::{InputError, escape_controls, quoted, significant},
};

/// The progress bar hears of this many collisions at a time.
const COLLISIONS_PER_TICK: u64 = 4096;

#[derive(Clone)]
pub struct Ending {
    pub end: End,
    pub time: f64,
    pub collisions: u64,
    pub balls: Vec<Ball>,
    pub warnings: Warnings,
}

pub fn run(
    setup: &NamedScene,
    gauge: &Gauge,
    mut visit: impl FnMut(&Event) -> Result<(), Stop>,
) -> Result<Ending, Stop> {
    let scene = &setup.scene;
    let mut simulation = Simulation::new(scene).map_err(|error| explain(setup, error))?;
    let mut collisions = 0_u64;
    let mut assumes_elastic = false;
    let mut reported_share = 0.0;
    let mut approaches = if setup.has_assumed_places { Some(Approaches::new(scene)) } else { None };
    while let Some(event) = simulation.next() {
        let event = event.map_err(|error| match collisions {
            0 => explain(setup, error),
            _ => explain(setup, error).at(format!("after collision {collisions}")),
        })?;
        if let Some(approaches) = &mut approaches {
            if approaches.count() > 1 {
                return Err(needs_positions("two pairs approach at once, so where the balls stand decides which collides first").into());
            }
            approaches.update(&event, &simulation);
        }
        check_inertias(setup, &event)?;
        assumes_elastic = assumes_elastic || setup.lacks_restitution(event.pair);
        collisions += 1;
        if collisions.is_multiple_of(COLLISIONS_PER_TICK) {
            let of_time = scene.until.map_or(0.0, |until| event.time / until);
            let share = of_time.max(collisions as f64 / scene.max_collisions as f64);
            gauge.add(COLLISIONS_PER_TICK, share - std::mem::replace(&mut reported_share, share));
        }
        visit(&event)?;
    }
    let end = simulation.end().ok_or_else(InputError::overflow)?;
    let conventions = simulation.conventions();
    if end == End::Count && !setup.has_limit {
        return Err(format!(
            "the scene has not ended at the limit of {MAX_COLLISIONS} collisions, at time {}; give an earlier `until`, or set `max_collisions` to choose another limit",
            significant(simulation.time(), 6)
        ).into());
    }
    if conventions.faded && scene.until.is_none() && end != End::Count {
        return Err("the balls only ever slow down, so the collisions never end; give `until`, or `max_collisions`".into());
    }
    if end == End::Time && approaches.is_some_and(|approaches| approaches.count() > 0) {
        return Err(needs_positions("a pair still approaches at `until`, so where the balls stand decides whether it has collided").into());
    }
    if assumes_elastic && setup.has_blank_restitution {
        return Err("`restitution` is empty, and these bodies bounce; fill it in, or give a value for all such scenes, as in --default restitution=1".into());
    }
    let lasting = match end {
        End::Contact(_, PersistentContact::Pressing) => Some(Warning::Pressing),
        End::Contact(_, PersistentContact::Sliding) => Some(Warning::Sliding),
        End::Contact(_, PersistentContact::Crushing) => Some(Warning::Crushing),
        End::Contact(..) => Some(Warning::Chattering),
        _ => None,
    };
    let warnings = setup.warnings
        | Warnings::from_iter(lasting)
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

/// Refuses friction on a ball that has no inertia to say how it starts to spin.
fn check_inertias(setup: &NamedScene, event: &Event) -> Result<(), InputError> {
    if event.friction_impulse.amax() <= COLLINEAR * event.impulse {
        return Ok(());
    }
    for partner in [Partner::Ball(event.pair.a), event.pair.b] {
        if matches!(partner, Partner::Ball(ball) if setup.lacks_inertia[ball]) {
            return Err(format!(
                "friction would set ball {} spinning, so its inertia decides the answer; give it one, or all balls one, as in --default inertia=sphere. If they cannot turn, add --default inertia=inf",
                quoted(setup.name(partner))
            ).into());
        }
    }
    Ok(())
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
    pub fn reason(&self, setup: &NamedScene) -> String {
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
