//! The text of `resolve`.

use collide::{Body, Slip, Vector, length};

use super::{
    energy_after,
    page::{PLAIN, Page, STRONG},
    show::{Show, denoised},
};
use crate::{
    jobs::{
        closing::trend,
        resolve::{Resolution, angular_momentum, energy, is_pivoted, momentum},
        results::{Cell, Output},
    },
    scenario::{
        collision::{Correction, Meeting, whole_impulse},
        fields::BODIES,
        units::Quantity as Q,
    },
};

pub fn describe(resolution: &Resolution<'_>, show: &Show<'_>, page: &mut Page) {
    contact(resolution, show, page);
    page.headings("before", "after");
    bodies(resolution, show, page);
    totals(resolution, show, page);
}

fn contact(resolution: &Resolution<'_>, show: &Show<'_>, page: &mut Page) {
    let (collision, impact) = (resolution.collision, resolution.impact);
    let contact = &collision.contact;
    if let Meeting::After(time) = collision.meeting
        && time > 0.0
    {
        page.line("First touch", &format!("at time {}", show.number(time, Q::Time)));
    }
    page.line(
        "Closing speed",
        &format!(
            "{} ({})",
            show.number(impact.closing_speed, Q::Speed),
            trend(impact.closing_speed)
        ),
    );
    let impulse = match collision.meeting {
        Meeting::Never => "none: the balls miss each other".into(),
        _ if !impact.acted => "none: the bodies are not approaching".into(),
        _ => {
            let direction = contact.normal.get() * impact.impulse.signum();
            let direction = if show.dimension == 1 {
                if direction.x < 0.0 { "-x" } else { "+x" }.into()
            } else {
                show.vector(&direction, Q::Ratio)
            };
            format!("{} along {direction}", show.number(impact.impulse.abs(), Q::Impulse))
        }
    };
    page.row([("Impulse", PLAIN), (&impulse, STRONG)]);
    let along_surface = denoised(impact.friction_impulse, length(&whole_impulse(impact, contact)));
    if impact.acted && (contact.friction.get() > 0.0 || along_surface != Vector::zeros()) {
        let (label, slip) = (
            if contact.stick { "Along surface" } else { "Friction" },
            if impact.slip == Slip::Sticks { "sticks" } else { "slides" },
        );
        page.line(label, &format!("{} on B ({slip})", show.vector(&along_surface, Q::Impulse)));
    }
    if let Some(Cell::Number(force)) = resolution.get(Output::AverageForce) {
        page.line("Average force", &show.number(force, Q::Force));
    }
    match (collision.correction, collision.overlap.filter(|overlap| overlap.depth() > 0.0)) {
        (Correction::Baumgarte { .. }, _) => {
            page.line("Bias speed", &show.number(contact.bias_speed, Q::Speed))
        }
        (_, Some(overlap)) => page.line(
            "Correction",
            &show.vector(&(contact.normal.get() * overlap.correction()), Q::Length),
        ),
        _ => {}
    }
}

fn bodies(resolution: &Resolution<'_>, show: &Show<'_>, page: &mut Page) {
    let collision = resolution.collision;
    let (before, after) = (collision.bodies, resolution.bodies_after());
    let velocity = show
        .velocities(&[before, after].concat().iter().map(|body| body.velocity).collect::<Vec<_>>());
    let mut change = |index: usize, noun: &str, before: String, after: String| {
        page.row([
            (&format!("{} {noun}", BODIES[index].letter), PLAIN),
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
    for (index, output) in [Output::WaAfter, Output::WbAfter].into_iter().enumerate() {
        if resolution.get(output).is_some() {
            change(
                index,
                "spin",
                show.spin(&before[index].spin, Q::Spin),
                show.spin(&after[index].spin, Q::Spin),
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
                show.vector(&before, Q::Length),
                show.vector(&after, Q::Length),
            );
        }
    }
    if let (Some(overlap), Some(after)) =
        (collision.overlap.filter(|overlap| overlap.depth() > 0.0), resolution.penetration_after())
    {
        page.pair(
            "Penetration",
            &show.number(overlap.depth(), Q::Length),
            &show.number(after, Q::Length),
        );
    }
}

fn totals(resolution: &Resolution<'_>, show: &Show<'_>, page: &mut Page) {
    let (before, after, contact) =
        (&resolution.collision.bodies, &resolution.bodies_after(), &resolution.collision.contact);
    let largest =
        |size: &dyn Fn(&Body) -> f64| before.iter().chain(after).map(size).fold(0.0, f64::max);
    let scale = largest(&|body| length(&body.momentum()));
    let linear = |bodies: &[Body; 2]| show.vector(&denoised(momentum(bodies), scale), Q::Impulse);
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
        let angular = |bodies: &[Body; 2]| {
            show.spin(&denoised(angular_momentum(bodies, contact), scale), Q::AngularMomentum)
        };
        let centre = if before.iter().any(is_pivoted) { "pivot" } else { "contact" };
        page.pair(
            "Angular momentum",
            &angular(before),
            &format!("{} (about the {centre})", angular(after)),
        );
    }
    let lost = resolution.impact.energy_lost;
    page.pair(
        "Kinetic energy",
        &show.number(energy(before), Q::Energy),
        &energy_after(energy(after), energy(before), lost, show),
    );
}
