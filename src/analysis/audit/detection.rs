//! An engine's own normal, depth, contact points and time of impact, against those of the shapes.

use collide::{Collider, Manifold, Mass, Shape, Vector, first_touch, length};

use super::{claim::Claim, observed::relative};
use crate::analysis::{
    Both, SIDES, Side,
    setup::{
        Result, Setup, normal,
        solid::{Solid, colliders, shape_dimension, solids},
    },
};

/// Lengths are judged against the smaller body, and this share of the coordinates.
const COORDINATE_SHARE: f64 = 0.01;
/// Places are written to six decimals, so no tolerance asks for more than this share of the size.
const FINEST: f64 = 5e-6;
/// Engines keep at most this many points of a contact.
const MOST_POINTS: usize = 4;

/// What the engine's detection may be off by.
pub struct Margins {
    /// A distance: the skin of its shapes, and the rounding of the record.
    pub distance: f64,
    pub time: f64,
}

/// Whether both bodies have a surface and a place, so that their contact is known.
fn applies(setup: &Setup) -> bool {
    setup.bodies.iter().all(|body| {
        let is_plane = body.shape.as_ref().is_some_and(|given| given.shape.is_plane());
        is_plane || body.position.is_some() && (body.shape.is_some() || body.radius.is_some())
    })
}

/// `time` is the reported time of impact, which is infinite for a miss.
pub fn claims(setup: &Setup, time: Option<f64>, margins: &Margins) -> Result<Vec<Claim>> {
    let given = &setup.contact;
    let has_contact = given.normal.is_some() || given.penetration.is_some() || given.has_point();
    if !applies(setup) || !has_contact && time.is_none() {
        return Ok(Vec::new());
    }
    let solids = solids(setup)?;
    let velocities = SIDES.map(|side| setup.bodies[side].velocity.unwrap_or_default());
    let Some([a, b]) = colliders(&solids, velocities) else { return Ok(Vec::new()) };
    let reported_normal = normal::given(setup)?.map(|normal| normal.get());
    let at = |time: f64| {
        let bodies = [a.after(time), b.after(time)];
        let hint = reported_normal.unwrap_or(a.velocity - b.velocity);
        let manifold = Manifold::with_normal_hint(&bodies[0], &bodies[1], &hint)?;
        let contact = Placed { setup, bodies, manifold, size: size(&solids), margins };
        Ok::<_, collide::Error>(contact)
    };
    let now = at(0.0)?;
    let touch = if now.manifold.gap > 0.0 {
        first_touch(&a, &b, given.within.unwrap_or(f64::INFINITY))?.map(|touch| touch.time)
    } else {
        Some(0.0)
    };

    let mut claims = now.claims(reported_normal);
    // Of bodies that have yet to meet, it may report how they will.
    if let Some(later) = touch.filter(|&time| time > 0.0) {
        let then = at(later)?.claims(reported_normal);
        if time.is_some() || worst(&then) < worst(&claims) {
            claims = then;
        }
    }
    if let Some(time) = time {
        // Of a miss, whatever else is reported means nothing.
        if time.is_infinite() {
            claims.retain(|_| touch == Some(0.0));
        }
        let speed = length(&(b.velocity - a.velocity));
        let error = match touch {
            Some(0.0) | None if time.is_infinite() => 0.0,
            Some(right) if time.is_finite() => {
                let miss = (time - right).abs() - margins.time - relative(margins.distance, speed);
                relative(miss.max(0.0), right + relative(now.size, speed))
            }
            _ => 1.0,
        };
        claims.push(Claim::of_numbers("impact_time", time, touch.unwrap_or(f64::INFINITY), error));
    }
    Ok(claims)
}

/// Gives a setup what a response needs and detection does not. Returns whether it lacked any of it.
pub fn complete(setup: &mut Setup) -> bool {
    let mut lacked = setup.contact.restitution.is_none();
    setup.contact.restitution.get_or_insert(0.0);
    for body in &mut setup.bodies {
        lacked |= body.mass.is_none() || body.velocity.is_none() && !body.is_immovable();
        body.mass = body.mass.or(Mass::new(1.0).ok());
        body.velocity.get_or_insert_default();
    }
    lacked
}

fn worst(claims: &[Claim]) -> f64 {
    claims.iter().map(|claim| claim.error).fold(0.0, f64::max)
}

fn size(solids: &Both<Option<Solid>>) -> f64 {
    let solids = || solids.iter().flatten();
    let smallest = solids().map(Solid::extent).filter(|&extent| extent > 0.0).reduce(f64::min);
    let furthest =
        solids().filter_map(|solid| solid.position).map(|p| p.amax()).fold(0.0, f64::max);
    smallest.unwrap_or(0.0) + COORDINATE_SHARE * furthest
}

/// The two bodies at one time.
struct Placed<'a> {
    setup: &'a Setup,
    bodies: Both<Collider<'a>>,
    manifold: Manifold,
    size: f64,
    margins: &'a Margins,
}

impl Placed<'_> {
    fn error(&self, distance: f64) -> f64 {
        relative((distance - self.margins.distance - FINEST * self.size).max(0.0), self.size)
    }

    fn claims(&self, normal: Option<Vector>) -> Vec<Claim> {
        let given = &self.setup.contact;
        let mut claims = Vec::new();
        if let Some(reported) = normal {
            let right = self.manifold.normal.get();
            // Balls on one centre have no normal.
            let is_open = self.setup.offset() == Some(Vector::zeros()) && !self.manifold.is_unique;
            let error =
                if is_open { 0.0 } else { self.error(length(&(reported - right)) * self.size) };
            claims.push(Claim { name: "normal".into(), reported, right, is_vector: true, error });
        }
        if let Some(depth) = given.penetration {
            let right = self.manifold.penetration();
            claims.push(Claim::of_numbers(
                "penetration",
                depth,
                right,
                self.error((depth - right).abs()),
            ));
        }
        if let Some(points) = &given.points {
            claims.extend(self.worst_point("contacts", points, true));
        } else if let Some(point) = given.point {
            claims.extend(self.worst_point("contact", &[point], false));
        }
        claims
    }

    /// Engines put a point on either surface or midway, so it is within the depth of both bodies.
    /// A whole list also has a point near each corner of the contact.
    fn worst_point(&self, name: &str, points: &[Vector], is_whole: bool) -> Option<Claim> {
        let depth = self.manifold.penetration();
        let particle = Shape::point(shape_dimension(self.setup.dimension));
        let outside = |point: &Vector, side: Side| {
            let found = Manifold::new(&self.bodies[side], &Collider::new(&particle, *point));
            found.map_or(0.0, |nearest| nearest.gap.abs())
        };
        let nearest = |to: &Vector, among: &[Vector]| {
            among.iter().copied().min_by(|x, y| length(&(x - to)).total_cmp(&length(&(y - to))))
        };
        let corners = &self.manifold.points;
        let mut misses = Vec::new();
        for point in points {
            let distance = outside(point, Side::A).max(outside(point, Side::B));
            misses.push((distance - depth, *point, nearest(point, corners)?));
        }
        if is_whole && corners.len() <= MOST_POINTS {
            for corner in corners {
                let point = nearest(corner, points)?;
                misses.push((length(&(point - corner)) - 2.0 * depth, point, *corner));
            }
        }
        let (distance, reported, right) = misses.into_iter().max_by(|x, y| x.0.total_cmp(&y.0))?;
        Some(Claim {
            name: name.into(),
            reported,
            right,
            is_vector: true,
            error: self.error(distance),
        })
    }
}
