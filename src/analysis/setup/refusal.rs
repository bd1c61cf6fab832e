//! Setups that can be resolved, but only by passing over a contradiction, or by guessing a value
//! that decides the answer. An audit judges them all the same, as an engine has done just that.

use collide::{Impact, Manifold, Normal, Vector, length};

use super::{
    collision::Collision,
    description::Setup,
    error::{Result, SetupError},
    geometry::Geometry,
    meeting::Meeting,
    normal::{COLLINEAR, NormalSource},
    placement::{NORMAL_MARGIN, has_point_off_shapes},
    solid::Solid,
};
use crate::analysis::{Both, SIDES, Side};

#[inline(always)]
pub fn check(setup: &Setup, collision: &Collision, impact: &Impact) -> Result<()> {
    if let Some(geometry) = &collision.geometry
        && let Some(manifold) = &geometry.manifold
    {
        check_shapes(setup, collision, geometry, manifold)?;
    } else if collision.normal_source == NormalSource::Given {
        check_normal_of_centres(setup, collision)?;
    }
    if impact.acted && setup.dimension > 1 {
        check_inertias(setup, collision, impact)?;
    }
    Ok(())
}

/// Refuses a given normal that is likely an angle, or that points from B to A. `offset` is `pb − pa`.
#[inline(always)]
pub fn check_direction(setup: &Setup, normal: &Vector, offset: Option<Vector>) -> Result<()> {
    if setup.contact.normal_direction.is_some() {
        return Ok(());
    }
    if let Some(given) = setup.contact.normal
        && setup.dimension == 1
        && given.x.abs() > 1.0
    {
        return Err(SetupError::NormalIsNoDirection(given.x));
    }
    let Some(offset) = offset.filter(|offset| offset.dot(normal) < 0.0) else { return Ok(()) };
    // The centre of an immovable body, or of one with a given contact, can lie on either side.
    let may_lie_behind = setup.contact.has_point() || setup.has_immovable_body();
    if may_lie_behind || cosine(&offset, normal) > -COLLINEAR {
        Ok(())
    } else {
        Err(SetupError::NormalAgainstCentres)
    }
}

#[inline(always)]
fn check_normal_of_centres(setup: &Setup, collision: &Collision) -> Result<()> {
    let normal = collision.contact.normal.get();
    let reach = setup.radii().map(|[ra, rb]| ra + rb);
    // Two points are at one place as they meet, so only their start tells which is on which side.
    let offset = if reach == Some(0.0) { setup.offset() } else { collision.offset() };
    check_direction(setup, &normal, offset)?;
    if let Some(offset) = offset
        && reach > Some(0.0)
        && collision.meeting != Meeting::Never
        && offset != Vector::zeros()
    {
        check_fits_balls(cosine(&offset, &normal))?;
    }
    Ok(())
}

#[inline(never)]
fn check_shapes(
    setup: &Setup,
    collision: &Collision,
    geometry: &Geometry,
    manifold: &Manifold,
) -> Result<()> {
    let normal = collision.contact.normal.get();
    let solids = &geometry.solids;
    check_plane(setup, &normal, solids, manifold)?;
    if collision.meeting == Meeting::Never {
        return Ok(());
    }
    let cosine = normal.dot(&manifold.normal.get());
    if solids.iter().flatten().all(Solid::is_ball) {
        check_fits_balls(cosine)?;
    } else if cosine < -COLLINEAR && setup.contact.normal_direction.is_none() {
        return Err(SetupError::NormalAgainstShapes);
    }
    if geometry.has_given_points
        && has_point_off_shapes(&geometry.points, solids, manifold.penetration())
    {
        return Err(SetupError::PointOffShapes);
    }
    Ok(())
}

/// Refuses a normal that is not that of a plane, and a body that is lost inside one.
pub fn check_plane(
    setup: &Setup,
    normal: &Vector,
    solids: &Both<Option<Solid>>,
    manifold: &Manifold,
) -> Result<()> {
    let is_plane = |side: Side| solids[side].as_ref().is_some_and(|solid| solid.shape.is_plane());
    let Some(plane) = Side::find(is_plane) else { return Ok(()) };
    let cosine = normal.dot(&manifold.normal.get());
    if cosine < NORMAL_MARGIN {
        return Err(SetupError::NormalOffPlane { plane, degrees: degrees(cosine) });
    }
    let size = 2.0 * solids.iter().flatten().map(Solid::extent).fold(0.0, f64::max);
    let places = solids.iter().flatten().filter_map(|solid| solid.position);
    let rounding = COLLINEAR * places.map(|position| position.amax()).fold(0.0, f64::max);
    let depth = manifold.penetration();
    if depth > size + rounding && setup.contact.penetration.is_none() {
        return Err(SetupError::BehindPlane { plane, depth });
    }
    Ok(())
}

fn check_fits_balls(cosine: f64) -> Result<()> {
    if cosine >= NORMAL_MARGIN {
        return Ok(());
    }
    Err(SetupError::NormalOffBalls {
        degrees: degrees(cosine),
        is_reversed: cosine < -NORMAL_MARGIN,
    })
}

#[inline(always)]
fn check_inertias(setup: &Setup, collision: &Collision, impact: &Impact) -> Result<()> {
    let may_turn = setup.bodies.iter().any(|body| body.radius.is_some() || body.spin.is_some());
    if may_turn {
        let lacking = SIDES.map(|side| would_turn(setup, collision, impact, side));
        if lacking.contains(&true) {
            return Err(SetupError::WouldSpin(lacking));
        }
    }
    if collision.contact.stick && loses_turning(setup, collision) {
        return Err(SetupError::SticksOffCentre);
    }
    Ok(())
}

fn lacks_inertia(setup: &Setup, collision: &Collision, side: Side) -> bool {
    let body = &collision.bodies[side];
    body.inertia.is_infinite() && !body.mass.is_infinite() && setup.bodies[side].inertia.is_none()
}

/// Whether a ball with friction, or a body with a spin, has no inertia though the impulse has a torque on it.
fn would_turn(setup: &Setup, collision: &Collision, impact: &Impact, side: Side) -> bool {
    if !lacks_inertia(setup, collision, side) {
        return false;
    }
    let has_spin = setup.bodies[side].spin.is_some();
    let rubs = length(&impact.friction_impulse) > COLLINEAR * length(&impact.impulse_vector);
    if setup.bodies[side].radius > Some(0.0) {
        return rubs && (has_spin || !collision.contact.stick);
    }
    let point = setup.contact.point.or(collision.points().first().copied());
    match point.zip(collision.positions[side]) {
        Some((point, centre)) if has_spin => {
            sine(&(point - centre), &impact.impulse_vector) > COLLINEAR
        }
        _ => false,
    }
}

/// Whether two free bodies without inertia pass each other, so that joining them should set them turning.
fn loses_turning(setup: &Setup, collision: &Collision) -> bool {
    let [a, b] = &collision.bodies;
    let is_off_centre = |offset: Vector| sine(&offset, &(b.velocity - a.velocity)) > COLLINEAR;
    SIDES.iter().all(|&side| lacks_inertia(setup, collision, side))
        && collision.offset().is_some_and(is_off_centre)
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

fn degrees(cosine: f64) -> f64 {
    cosine.clamp(-1.0, 1.0).acos().to_degrees()
}
