//! The one result of a scene.

use std::rc::Rc;

use collide::{Ball, End, Event};

use super::{
    run::{Ending, Rows, run},
    setup::Setup,
    text,
    totals::{energy, momentum, spin},
};
use crate::{
    command::{Gauge, Stop},
    output::{Cell, Column, Member, Page, Printer, Report},
    record::{Scenario, Warnings},
    value::Quantity::{self, Energy, Impulse, Length, Ratio, Speed, Spin, Time},
};

#[derive(Clone)]
pub struct Outcome {
    setup: Rc<Setup>,
    ending: Ending,
    first_events: Vec<Event>,
}

impl Rows for Outcome {
    type Summary = ();

    fn make(
        setup: Rc<Setup>,
        gauge: Option<&Gauge>,
        mut emit: impl FnMut(&Self) -> Result<(), Stop>,
    ) -> Result<(), Stop> {
        let mut first_events = Vec::new();
        let ending = run(&setup, gauge, |event| {
            first_events.extend((first_events.len() < text::MAX_EVENTS).then_some(event));
            Ok(())
        })?;
        emit(&Self { setup, ending, first_events })
    }
}

type C = Column<Outcome>;

impl Report for Outcome {
    #[rustfmt::skip]
    const COLUMNS: &[C] = &[
        C::count("collisions", |o| Some(o.ending.collisions)).headline().charted(),
        C::number("time", Time, |o| Some(o.ending.time)).headline(),
        C::word("end", |o| Some(o.ending.word())).headline(),
        C::nested("in_contact", Self::in_contact),
        C::number("energy_before", Energy, |o| Some(energy(&o.setup.scene, &o.setup.scene.balls))),
        C::number("energy_after", Energy, |o| Some(energy(&o.setup.scene, &o.ending.balls))).headline().charted(),
        C::vector("momentum_before", Impulse, |o| Some(momentum(&o.setup.scene.balls))).on_request(),
        C::vector("momentum_after", Impulse, |o| Some(momentum(&o.ending.balls))).on_request(),
        C::nested("bodies", |o| Some(o.bodies())).later_state(),
    ];

    fn warnings(&self) -> Warnings {
        self.ending.warnings
    }

    fn text(&self, _: &Scenario<'_>, print: &Printer<'_>, page: &mut Page) {
        text::describe(&self.setup, &self.ending, &self.first_events, print, page);
    }
}

impl Outcome {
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
