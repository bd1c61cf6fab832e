//! Scenarios that can be resolved, but only by passing over a contradiction, or by guessing a value
//! that decides the answer. `check` judges them all the same, as an engine has done just that.

use collide::{Body, Manifold, Normal, Vector, length};

use super::{
    body::{is_immovable, positions, radii, radius},
    collision::Collision,
    meeting::Meeting,
    normal::{COLLINEAR, NormalSource},
    resolution::Resolution,
    solid::Solid,
    warnings::{NORMAL_MARGIN, has_point_off_shapes},
};
use crate::{
    record::{BODIES, Field, Key, Scenario},
    value::{InputError, Result, listed, shortest, significant},
};

const LEAVE_OUT: &str = "leave it out (in a file, with --ignore normal)";

#[inline(always)]
pub fn check(scenario: &Scenario<'_>, resolution: &Resolution) -> Result<()> {
    let collision = &resolution.collision;
    if let Some(geometry) = &collision.geometry
        && let Some(manifold) = &geometry.manifold
    {
        check_shapes(scenario, collision, &geometry.solids, manifold)?;
    } else if collision.normal_source == NormalSource::Given {
        check_normal_of_centres(scenario, collision)?;
    }
    if resolution.impact.acted {
        check_restitution(scenario, resolution)?;
        if scenario.dimension > 1 {
            check_inertias(scenario, resolution)?;
        }
    }
    Ok(())
}

/// Refuses a given normal that is likely an angle, or that points from B to A. `offset` is `pb − pa`.
#[inline(always)]
pub fn check_direction(
    scenario: &Scenario<'_>,
    normal: &Vector,
    offset: Option<Vector>,
) -> Result<()> {
    if scenario.has(Field::NormalDirection) {
        return Ok(());
    }
    if let Some(number) = scenario.number(Field::Normal).filter(|number| number.abs() > 1.0) {
        return Err(not_an_angle(number));
    }
    let Some(offset) = offset.filter(|offset| offset.dot(normal) < 0.0) else { return Ok(()) };
    // The centre of an immovable body, or of one with a given contact, can lie on either side.
    let may_lie_behind = scenario.has(Field::Contact)
        || scenario.has(Field::Contacts)
        || BODIES.into_iter().any(|body| is_immovable(scenario, body));
    if may_lie_behind || cosine(&offset, normal) > -COLLINEAR {
        Ok(())
    } else {
        Err(reversed("`pb` − `pa`"))
    }
}

#[inline(always)]
fn check_normal_of_centres(scenario: &Scenario<'_>, collision: &Collision) -> Result<()> {
    let normal = collision.contact.normal.get();
    let mut offset = collision.offset();
    let reach = radii(scenario).map(|[ra, rb]| ra + rb);
    // Two points are at one place as they meet, so only their start tells which is on which side.
    if reach == Some(0.0)
        && let [Some(pa), Some(pb)] = positions(scenario)?
    {
        offset = Some(pb - pa);
    }
    check_direction(scenario, &normal, offset)?;
    match offset {
        Some(offset)
            if reach > Some(0.0)
                && collision.meeting != Meeting::Never
                && offset != Vector::zeros() =>
        {
            check_fits_balls(cosine(&offset, &normal))
        }
        _ => Ok(()),
    }
}

#[inline(never)]
fn check_shapes(
    scenario: &Scenario<'_>,
    collision: &Collision,
    solids: &[Option<Solid>; 2],
    manifold: &Manifold,
) -> Result<()> {
    let normal = collision.contact.normal.get();
    check_plane(scenario, &normal, solids, manifold)?;
    if collision.meeting == Meeting::Never {
        return Ok(());
    }
    let cosine = normal.dot(&manifold.normal.get());
    if solids.iter().flatten().all(Solid::is_ball) {
        check_fits_balls(cosine)?;
    } else if cosine < -COLLINEAR && !scenario.has(Field::NormalDirection) {
        return Err(reversed("the normal of the shapes"));
    }
    let given = collision.geometry.iter().filter(|geometry| geometry.has_given_points);
    for geometry in given {
        if has_point_off_shapes(&geometry.points, solids, manifold.penetration()) {
            let name = if scenario.has(Field::Contact) { "contact" } else { "contacts" };
            return Err(format!(
                "`{name}` has a point that is not on both shapes as they meet; correct it, or leave it out to take the shapes' own (in a file, with --ignore {name})"
            ).into());
        }
    }
    Ok(())
}

/// Refuses a normal that is not that of a plane, and a body that is lost inside one.
pub fn check_plane(
    scenario: &Scenario<'_>,
    normal: &Vector,
    solids: &[Option<Solid>; 2],
    manifold: &Manifold,
) -> Result<()> {
    let mut bodies = BODIES.into_iter().zip(solids.iter().flatten());
    let Some((plane, _)) = bodies.find(|(_, solid)| solid.shape.is_plane()) else { return Ok(()) };
    let turn = if scenario.dimension == 3 { Field::Orientation } else { Field::Angle }.of(plane);
    let cosine = normal.dot(&manifold.normal.get());
    if cosine < NORMAL_MARGIN {
        let degrees = degrees(cosine);
        return Err(format!(
            "`normal` is {degrees}° from that of the plane, which faces +y until it is turned; turn it with `{turn}`, or correct the normal, or {LEAVE_OUT}"
        ).into());
    }
    let size = 2.0 * solids.iter().flatten().map(Solid::extent).fold(0.0, f64::max);
    let places = solids.iter().flatten().filter_map(|solid| solid.position);
    let rounding = COLLINEAR * places.map(|position| position.amax()).fold(0.0, f64::max);
    if manifold.penetration() > size + rounding && !scenario.has(Field::Penetration) {
        let depth = significant(manifold.penetration(), 6);
        let example = if scenario.dimension == 3 {
            "'90 about x' where z points up"
        } else {
            "180 where y points down"
        };
        return Err(format!(
            "a body lies {depth} deep behind the plane, which is more than its own size; a plane is solid below its own y = 0, so turn it with `{turn}` {example}. If that depth is meant, give it as `penetration`"
        ).into());
    }
    Ok(())
}

fn check_fits_balls(cosine: f64) -> Result<()> {
    if cosine >= NORMAL_MARGIN {
        return Ok(());
    }
    let other = if cosine < -NORMAL_MARGIN {
        ". If it points from B to A, set `normal_direction` to b-to-a"
    } else {
        ""
    };
    Err(format!(
        "`normal` is {}° from the line of centres along which the two balls touch; correct it, or {LEAVE_OUT}{other}",
        degrees(cosine)
    ).into())
}

/// An empty cell is a measurement that is missing, and not an elastic collision.
#[inline(always)]
fn check_restitution(scenario: &Scenario<'_>, resolution: &Resolution) -> Result<()> {
    let blank = scenario.record.blank.fields();
    let is_blank = !blank.is_disjoint(Field::Restitution | Field::BodyRestitution);
    if is_blank && !scenario.has(Field::Restitution) && resolution.impact.restitution > 0.0 {
        return Err("`restitution` is empty, and these bodies bounce; fill it in, or give a value for all such records, as in --default restitution=1".into());
    }
    Ok(())
}

#[inline(always)]
fn check_inertias(scenario: &Scenario<'_>, resolution: &Resolution) -> Result<()> {
    let collision = &resolution.collision;
    let may_turn = !scenario.record.given().body_fields().is_disjoint(Field::Radius | Field::Spin);
    if may_turn {
        let lacking: Vec<Key> = (0..2)
            .filter(|&index| would_turn(scenario, resolution, index))
            .map(|index| Field::Inertia.of(BODIES[index]))
            .collect();
        if !lacking.is_empty() {
            return Err(needs_inertia(&lacking));
        }
    }
    if collision.contact.stick && loses_turning(scenario, collision) {
        return Err("the bodies stick off-centre, so they would start to turn, and neither has an inertia; use `weld` in place of `stick` for bodies that leave spinning as one, give `ia` and `ib`, or add --default ia=inf,ib=inf if they cannot turn".into());
    }
    Ok(())
}

fn lacks_inertia(scenario: &Scenario<'_>, index: usize, body: &Body) -> bool {
    body.inertia.is_infinite()
        && !body.mass.is_infinite()
        && !scenario.has(Field::Inertia.of(BODIES[index]))
}

/// Whether a ball with friction, or a body with a spin, has no inertia though the impulse has a torque on it.
fn would_turn(scenario: &Scenario<'_>, resolution: &Resolution, index: usize) -> bool {
    let (collision, impact) = (&resolution.collision, &resolution.impact);
    if !lacks_inertia(scenario, index, &collision.bodies[index]) {
        return false;
    }
    let has_spin = scenario.has(Field::Spin.of(BODIES[index]));
    let rubs = length(&impact.friction_impulse) > COLLINEAR * length(&impact.impulse_vector);
    if radius(scenario, BODIES[index]) > Some(0.0) {
        return rubs && (has_spin || !collision.contact.stick);
    }
    let point =
        scenario.vector(Field::Contact).ok().flatten().or(resolution.points().first().copied());
    match point.zip(collision.positions[index]) {
        Some((point, centre)) if has_spin => {
            sine(&(point - centre), &impact.impulse_vector) > COLLINEAR
        }
        _ => false,
    }
}

/// Whether two free bodies without inertia pass each other, so that joining them should set them turning.
fn loses_turning(scenario: &Scenario<'_>, collision: &Collision) -> bool {
    let [a, b] = &collision.bodies;
    lacks_inertia(scenario, 0, a)
        && lacks_inertia(scenario, 1, b)
        && collision
            .offset()
            .is_some_and(|offset| sine(&offset, &(b.velocity - a.velocity)) > COLLINEAR)
}

/// Zero for a vector that has no direction.
fn unit(vector: &Vector) -> Vector {
    Normal::new(*vector).map_or(Vector::zeros(), |unit| unit.get())
}

fn cosine(first: &Vector, second: &Vector) -> f64 {
    unit(first).dot(&unit(second))
}

fn sine(first: &Vector, second: &Vector) -> f64 {
    unit(first).cross(&unit(second)).norm()
}

fn degrees(cosine: f64) -> String {
    significant(cosine.clamp(-1.0, 1.0).acos().to_degrees(), 3)
}

#[cold]
fn not_an_angle(number: f64) -> InputError {
    let number = shortest(number);
    Key::from(Field::Normal).error(format!(
        "{number} is no direction in 1D, where that is 1 or -1; write an angle as {number}deg, or add --ignore n for a column of your own. If only its sign is meant, set `normal_direction` to a-to-b"
    ))
}

#[cold]
fn reversed(against: &str) -> InputError {
    InputError::new(format!(
        "`normal` points against {against}, but has to point from A to B; set `normal_direction` to b-to-a if it is reversed, or to a-to-b if it is meant as it is"
    ))
}

#[cold]
fn needs_inertia(keys: &[Key]) -> InputError {
    let names = listed(keys.iter().map(|key| format!("`{key}`")), "and");
    let defaults: Vec<String> = keys.iter().map(|key| format!("{key}=inf")).collect();
    InputError::new(format!(
        "the impact would set a body spinning, so its inertia decides the answer; give {names} as a number or a shape such as sphere, or add --default {} if nothing can turn",
        defaults.join(",")
    ))
}
