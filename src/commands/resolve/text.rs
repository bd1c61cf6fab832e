//! The text of `resolve`.

use collide::{Body, Vector, length};

use super::columns::slip;
use crate::{
    commands::pair::{
        collision::{Correction, Meeting},
        resolution::{Resolution, energy, momentum},
        text::{closing_speed, energy_after},
    },
    output::{PLAIN, Page, Printer, STRONG, without_rounding},
    record::BODIES,
    value::Quantity as Q,
};

pub fn describe(resolution: &Resolution, print: &Printer<'_>, page: &mut Page) {
    contact(resolution, print, page);
    page.headings("before", "after");
    bodies(resolution, print, page);
    totals(resolution, print, page);
}

fn contact(resolution: &Resolution, print: &Printer<'_>, page: &mut Page) {
    let (collision, impact) = (&resolution.collision, &resolution.impact);
    let contact = &collision.contact;
    if let Meeting::After(time) = collision.meeting
        && time > 0.0
    {
        page.line("First touch", &format!("at time {}", print.number(time, Q::Time)));
    }
    page.line("Closing speed", &closing_speed(impact.closing_speed, print));
    let impulse = match collision.meeting {
        Meeting::Never => "none: the balls miss each other".into(),
        _ if !impact.acted => "none: the bodies are not approaching".into(),
        _ => {
            let direction = contact.normal.get() * impact.impulse.signum();
            let direction = if print.dimension == 1 {
                if direction.x < 0.0 { "-x" } else { "+x" }.into()
            } else {
                print.vector(&direction, Q::Ratio)
            };
            format!("{} along {direction}", print.number(impact.impulse.abs(), Q::Impulse))
        }
    };
    page.row([("Impulse", PLAIN), (&impulse, STRONG)]);
    let along_surface = without_rounding(impact.friction_impulse, length(&impact.impulse_vector));
    if impact.acted && (contact.friction.get() > 0.0 || along_surface != Vector::zeros()) {
        let (label, slip) =
            (if contact.stick { "Along surface" } else { "Friction" }, slip(impact.slip));
        page.line(label, &format!("{} on B ({slip})", print.vector(&along_surface, Q::Impulse)));
    }
    if let Some(force) = resolution.average_force() {
        page.line("Average force", &print.number(force, Q::Force));
    }
    match (collision.correction, collision.overlap.filter(|overlap| overlap.depth() > 0.0)) {
        (Correction::Baumgarte { .. }, _) => {
            page.line("Bias speed", &print.number(contact.bias_speed, Q::Speed))
        }
        (_, Some(overlap)) => page.line(
            "Correction",
            &print.vector(&(contact.normal.get() * overlap.correction()), Q::Length),
        ),
        _ => {}
    }
}

fn bodies(resolution: &Resolution, print: &Printer<'_>, page: &mut Page) {
    let collision = &resolution.collision;
    let (before, after) = (collision.bodies, resolution.bodies_after());
    let velocity = print
        .velocities(&[before, after].concat().iter().map(|body| body.velocity).collect::<Vec<_>>());
    let mut change = |index: usize, noun: &str, before: String, after: String| {
        page.row([
            (&format!("{} {noun}", BODIES[index].letter()), PLAIN),
            (&before, PLAIN),
            (&after, STRONG),
        ]);
    };
    for index in 0..2 {
        change(
            index,
            "velocity",
            velocity(&before[index].velocity),
            velocity(&after[index].velocity),
        );
    }
    for (index, body) in before.iter().enumerate() {
        if let Some(spin_after) = resolution.spin_after(index) {
            change(
                index,
                "spin",
                print.spin(&body.spin, Q::Spin),
                print.spin(&spin_after, Q::Spin),
            );
        }
    }
    for index in 0..2 {
        if let (Some(before), Some(after)) =
            (collision.positions[index], resolution.position_after(index))
        {
            change(
                index,
                "position",
                print.vector(&before, Q::Length),
                print.vector(&after, Q::Length),
            );
        }
    }
    if let (Some(overlap), Some(after)) =
        (collision.overlap.filter(|overlap| overlap.depth() > 0.0), resolution.penetration_after())
    {
        page.pair(
            "Penetration",
            &print.number(overlap.depth(), Q::Length),
            &print.number(after, Q::Length),
        );
    }
}

fn totals(resolution: &Resolution, print: &Printer<'_>, page: &mut Page) {
    let (before, after, contact) =
        (&resolution.collision.bodies, &resolution.bodies_after(), &resolution.collision.contact);
    let largest =
        |size: &dyn Fn(&Body) -> f64| before.iter().chain(after).map(size).fold(0.0, f64::max);
    let scale = largest(&|body| length(&body.momentum()));
    let linear =
        |bodies: &[Body; 2]| print.vector(&without_rounding(momentum(bodies), scale), Q::Impulse);
    let remark = if before.iter().any(|body| body.mass.is_infinite()) {
        " (without the immovable body)"
    } else {
        ""
    };
    page.pair(
        "Momentum",
        &linear(before),
        &(linear(after) + if resolution.impact.acted { remark } else { "" }),
    );
    if before.iter().any(|body| !body.inertia.is_infinite()) {
        let scale = scale * (length(&contact.arm_a) + length(&contact.arm_b))
            + largest(&|body| length(&body.inertia.angular_momentum(&body.spin)));
        let angular = |[a, b]: &[Body; 2]| {
            print.spin(&without_rounding(contact.angular_momentum(a, b), scale), Q::AngularMomentum)
        };
        let centre = if before.iter().any(Body::is_pivoted) { "pivot" } else { "contact" };
        page.pair(
            "Angular momentum",
            &angular(before),
            &format!("{} (about the {centre})", angular(after)),
        );
    }
    let lost = resolution.impact.energy_lost;
    page.pair(
        "Kinetic energy",
        &print.number(energy(before), Q::Energy),
        &energy_after(energy(after), energy(before), lost, print),
    );
}
