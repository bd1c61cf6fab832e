//! The results of `solve`.

use super::solved::Solved;
use crate::{
    output::{Cell, Column, Report},
    value::Quantity::{Energy, Impulse, Mass, Ratio, Speed},
};

type C = Column<Solved>;

#[rustfmt::skip]
pub const COLUMNS: &[C] = &[
    C::number("ma", Mass, |s| Some(s.answer.masses[0])).headline(),
    C::number("mb", Mass, |s| Some(s.answer.masses[1])).headline(),
    C::vector("va", Speed, |s| Some(s.answer.velocities[0])).headline(),
    C::vector("vb", Speed, |s| Some(s.answer.velocities[1])).headline(),
    C::vector("va_after", Speed, |s| Some(s.answer.velocities[2])).headline().charted(),
    C::vector("vb_after", Speed, |s| Some(s.answer.velocities[3])).headline().charted(),
    C::number("restitution", Ratio, |s| s.answer.restitution).headline(),
    C::vector("normal", Ratio, |s| Some(s.answer.normal?.get())),
    C::number("impulse", Impulse, |s| s.answer.impulse()),
    C::number("energy_before", Energy, |s| Some(s.answer.energies()[0])),
    C::number("energy_after", Energy, |s| Some(s.answer.energies()[1])),
    C::number("energy_lost", Energy, |s| Some(s.answer.energy_lost())).headline(),
    C::vector("momentum_residual", Impulse, |s| s.answer.momentum_residual()),
    C::nested("alternatives", alternatives),
];

fn alternatives(Solved { alternatives, .. }: &Solved) -> Option<Cell<'_>> {
    (!alternatives.is_empty())
        .then(|| Cell::List(alternatives.iter().map(Solved::to_cell).collect()))
}
