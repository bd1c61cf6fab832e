//! A scene as many rows: one for each collision, or one for each body at the end.

use std::{any::Any, collections::BTreeMap, rc::Rc};

use collide::{Ball, End, Event, Vector};

use super::{
    run::{Ending, run},
    setup::NamedScene,
    totals::spin,
};
use crate::{
    analysis::{Warning, Warnings},
    command::{Gauge, Stop, Summary},
    output::{Column, Columns, Page, Printer, Report, Row},
    record::{Field, KeySet, Scenario, Scope},
    value::{
        Quantity::{Impulse, Inertia, Length, Mass, Ratio, Speed, Time},
        listed, significant,
    },
};

pub type EventRow = Listed<Event>;
pub type BodyRow = Listed<NamedBall>;

#[derive(Clone)]
pub struct Listed<T> {
    setup: Rc<NamedScene>,
    entry: ListEntry<T>,
}

/// After the items comes the ending, which is not written but has the scene's warnings.
#[derive(Clone)]
enum ListEntry<T> {
    Item(T),
    End(Ending),
}

#[derive(Clone)]
pub struct NamedBall {
    index: usize,
    ball: Ball,
}

/// What a list is of.
pub trait ListItem: Clone + 'static {
    const COLUMNS: &[Column<Listed<Self>>];

    fn warnings(&self) -> Warnings {
        Warnings::empty()
    }
}

impl<T> Listed<T> {
    /// The part of a velocity along gravity, which is all that a free ball turns into height.
    fn rising(&self, velocity: Vector) -> Vector {
        match self.setup.scene.gravity.try_normalize(0.0) {
            Some(down) => down * velocity.dot(&down),
            None => velocity,
        }
    }

    fn item(&self) -> Option<&T> {
        if let ListEntry::Item(item) = &self.entry { Some(item) } else { None }
    }
}

impl<T: ListItem> Columns for Listed<T> {
    const COLUMNS: &[Column<Self>] = T::COLUMNS;
}

impl<T: ListItem> Report for Listed<T> {
    fn warnings(&self) -> Warnings {
        match &self.entry {
            ListEntry::Item(item) => item.warnings(),
            ListEntry::End(ending) => ending.warnings,
        }
    }

    fn is_written(&self) -> bool {
        self.item().is_some()
    }

    fn ends_scenario(&self) -> bool {
        self.item().is_none()
    }

    /// A list is a table, even in text.
    fn text(&self, _: &Scenario<'_>, _: &Printer<'_>, _: &mut Page) {}
}

impl EventRow {
    pub fn make(
        setup: Rc<NamedScene>,
        gauge: &Gauge,
        mut emit: impl FnMut(&Self) -> Result<(), Stop>,
    ) -> Result<(), Stop> {
        let ending = run(&setup, gauge, |event| {
            emit(&Self { setup: setup.clone(), entry: ListEntry::Item(*event) })
        })?;
        emit(&Self { setup, entry: ListEntry::End(ending) })
    }
}

impl BodyRow {
    pub fn make(
        setup: Rc<NamedScene>,
        gauge: &Gauge,
        mut emit: impl FnMut(&Self) -> Result<(), Stop>,
    ) -> Result<(), Stop> {
        let ending = run(&setup, gauge, |_| Ok(()))?;
        // These rows carry no time, so they have to be those of the time that was asked for.
        if setup.scene.until.is_some() && matches!(ending.end, End::Contact(..)) {
            return Err(format!(
                "the run ends before `until`, at time {}, in {}; give an earlier time, or none for the state then",
                significant(ending.time, 6),
                ending.reason(&setup)
            ).into());
        }
        let mut balls: Vec<_> = ending.balls.iter().copied().enumerate().collect();
        // Points end at one place, where only the order of the rows says which is on which side.
        if setup.scene.dimensions == 1 {
            let start = |index: usize| setup.scene.balls[index].position.x + 0.0;
            balls.sort_by(|a, b| start(a.0).total_cmp(&start(b.0)));
        }
        for (index, ball) in balls {
            emit(&Self {
                setup: setup.clone(),
                entry: ListEntry::Item(NamedBall { index, ball }),
            })?;
        }
        emit(&Self { setup, entry: ListEntry::End(ending) })
    }
}

type E = Column<EventRow>;

impl ListItem for Event {
    #[rustfmt::skip]
    const COLUMNS: &[E] = &[
        E::number("time", Time, |row| Some(row.item()?.time)).headline(),
        E::word("a", |row| Some(row.setup.names(row.item()?.pair)[0])).headline(),
        E::word("b", |row| Some(row.setup.names(row.item()?.pair)[1])).headline(),
        E::vector("normal", Ratio, |row| Some(row.item()?.normal.get())),
        E::number("closing_speed", Speed, |row| Some(row.item()?.closing_speed)).headline(),
        E::number("impulse", Impulse, |row| Some(row.item()?.impulse)).headline(),
        E::vector("va_after", Speed, |row| Some(row.item()?.velocities[0])).rising(|row| Some(row.rising(row.item()?.velocities[0]))).headline(),
        E::vector("vb_after", Speed, |row| Some(row.item()?.velocities[1])).rising(|row| Some(row.rising(row.item()?.velocities[1]))).headline(),
        E::vector("point", Length, |row| Some(row.item()?.point)).on_request(),
        E::vector("friction_impulse", Impulse, |row| Some(row.item()?.friction_impulse)).on_request(),
        E::spin("wa_after", |row| Some(row.item()?.spins[0])).on_request(),
        E::spin("wb_after", |row| Some(row.item()?.spins[1])).on_request(),
    ];

    fn warnings(&self) -> Warnings {
        Warning::Simultaneous.when(self.is_simultaneous)
    }
}

type B = Column<BodyRow>;

impl ListItem for NamedBall {
    /// All that it takes to read them again as a table of bodies.
    #[rustfmt::skip]
    const COLUMNS: &[B] = &[
        B::word("name", |row| Some(&row.setup.ball_names[row.item()?.index])).headline(),
        B::number("mass", Mass, |row| Some(row.item()?.ball.body.mass.get())),
        B::number("radius", Length, |row| Some(row.item()?.ball.radius)),
        B::number("inertia", Inertia, moment).only_if(turns),
        B::vector("position", Length, |row| Some(row.item()?.ball.position)).headline(),
        B::vector("velocity", Speed, |row| Some(row.item()?.ball.body.velocity)).rising(|row| Some(row.rising(row.item()?.ball.body.velocity))).headline(),
        B::spin("spin", |row| spin(&row.item()?.ball)).only_if(turns).headline(),
    ];
}

fn moment(row: &BodyRow) -> Option<f64> {
    let NamedBall { index, ball } = row.item()?;
    if !ball.body.inertia.is_infinite() {
        return Some(ball.body.inertia.matrix().m33);
    }
    let is_held =
        ball.radius > 0.0 && !ball.body.mass.is_infinite() && !row.setup.lacks_inertia[*index];
    is_held.then_some(f64::INFINITY)
}

fn turns(given: &KeySet) -> bool {
    !given.of(Scope::Scenario).is_disjoint(Field::Inertia | Field::Spin)
}

/// How the scenes of a list ended.
#[derive(Default)]
pub struct Endings {
    collisions: u64,
    counts: BTreeMap<&'static str, u64>,
    last_reason: String,
}

impl Endings {
    fn add_entry<T>(&mut self, listed: &Listed<T>) {
        if let ListEntry::End(ending) = &listed.entry {
            self.collisions += ending.collisions;
            *self.counts.entry(ending.word()).or_default() += 1;
            self.last_reason = ending.reason(&listed.setup);
        }
    }
}

impl Summary for Endings {
    fn add(&mut self, row: &Row<'_>) {
        if let Some(event) = row.report.of_type::<EventRow>() {
            self.add_entry(event);
        } else if let Some(body) = row.report.of_type::<BodyRow>() {
            self.add_entry(body);
        }
    }

    fn merge(&mut self, later: Box<dyn Any>) {
        let Ok(later) = later.downcast::<Self>() else { return };
        let later = *later;
        self.collisions += later.collisions;
        if !later.counts.is_empty() {
            self.last_reason = later.last_reason;
        }
        for (end, count) in later.counts {
            *self.counts.entry(end).or_default() += count;
        }
    }

    fn text(&self, _failures: u64) -> Option<String> {
        let collisions =
            format!("{} collision{}", self.collisions, if self.collisions == 1 { "" } else { "s" });
        let ends = self.counts.iter().map(|(end, count)| format!("{end} ({count})"));
        match self.counts.values().sum::<u64>() {
            0 => None,
            1 => Some(format!("{collisions}; end: {}", self.last_reason)),
            scenes => {
                Some(format!("{collisions} in {scenes} scenes; ends: {}", listed(ends, "and")))
            }
        }
    }
}
