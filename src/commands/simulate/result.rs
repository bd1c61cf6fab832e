//! The one result of a scene.

use std::rc::Rc;

use collide::{Ball, End, Event};

use super::{
    run::{Ending, run},
    setup::NamedScene,
    text,
    totals::{energy, momentum, spin},
};
use crate::{
    analysis::Warnings,
    command::{Gauge, Stop},
    output::{Cell, Column, Columns, Member, Page, Printer, Report},
    record::Scenario,
    value::Quantity::{self, Energy, Impulse, Length, Ratio, Speed, Spin, Time},
};

#[derive(Clone)]
pub struct SceneResult {
    setup: Rc<NamedScene>,
    ending: Ending,
    first_events: Vec<Event>,
}

impl SceneResult {
    pub fn make(
        setup: Rc<NamedScene>,
        gauge: &Gauge,
        mut emit: impl FnMut(&Self) -> Result<(), Stop>,
    ) -> Result<(), Stop> {
        let mut first_events = Vec::new();
        let ending = run(&setup, gauge, |event| {
            if first_events.len() < text::MAX_EVENTS {
                first_events.push(*event);
            }
            Ok(())
        })?;
        emit(&Self { setup, ending, first_events })
    }
}

type C = Column<SceneResult>;

impl Columns for SceneResult {
    #[rustfmt::skip]
    const COLUMNS: &[C] = &[
        C::count("collisions", |r| Some(r.ending.collisions)).headline().charted(),
        C::number("time", Time, |r| Some(r.ending.time)).headline(),
        C::word("end", |r| Some(r.ending.word())).headline(),
        C::nested("in_contact", Self::in_contact),
        C::number("energy_before", Energy, |r| Some(energy(&r.setup.scene, &r.setup.scene.balls))),
        C::number("energy_after", Energy, |r| Some(energy(&r.setup.scene, &r.ending.balls))).headline().charted(),
        C::vector("momentum_before", Impulse, |r| Some(momentum(&r.setup.scene.balls))).on_request(),
        C::vector("momentum_after", Impulse, |r| Some(momentum(&r.ending.balls))).on_request(),
        C::nested("bodies", |r| Some(r.bodies())).later_state(),
    ];
}

impl Report for SceneResult {
    fn warnings(&self) -> Warnings {
        self.ending.warnings
    }

    fn text(&self, _: &Scenario<'_>, print: &Printer<'_>, page: &mut Page) {
        text::describe(&self.setup, &self.ending, &self.first_events, print, page);
    }
}

impl SceneResult {
    fn in_contact(&self) -> Option<Cell<'_>> {
        let End::Contact(pair, _) = self.ending.end else { return None };
        Some(Cell::words(self.setup.names(pair)))
    }

    fn bodies<'a>(&'a self) -> Cell<'a> {
        let member = |name: &'static str, quantity: Quantity, cell| Member {
            name: name.into(),
            quantity,
            cell,
        };
        let body = |(ball, name): (&Ball, &'a String)| {
            let members = [
                member("name", Ratio, Cell::Word(name)),
                member("position", Length, Cell::Vector(ball.position)),
                member("velocity", Speed, Cell::Vector(ball.body.velocity)),
            ];
            let spin = spin(ball).map(|spin| member("spin", Spin, Cell::Spin(spin)));
            Cell::Object(members.into_iter().chain(spin).collect())
        };
        Cell::List(self.ending.balls.iter().zip(&self.setup.ball_names).map(body).collect())
    }
}
