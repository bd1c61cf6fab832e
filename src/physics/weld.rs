//! Two bodies that leave as one rigid body.

use nalgebra::Matrix3;

use super::{
    body::Body,
    change::{Change, NOISE},
    contact::Contact,
    error::Error,
    impact::{Impact, Slip, reduced_mass},
    symmetric,
    vector::{Vector, length, without_noise},
};

/// Joins `a` and `b` rigidly. They keep their total momentum and angular momentum, and leave with
/// one spin. Only the normal and the arms of `contact` matter: B's centre is at `arm_a − arm_b`
/// from A's. Give a particle [`Inertia::POINT`](crate::Inertia::POINT), since a body of infinite
/// inertia imposes its own spin.
///
/// ```
/// use collide::{Body, Contact, Inertia, Mass, Normal, Restitution, Vector, weld};
///
/// // Two skaters pass 1.6 m apart at 2.5 m/s each, and link hands.
/// let mass = Mass::new(70.0)?;
/// let skater = |speed| Body::new(mass, Vector::x() * speed).with_spin(Inertia::POINT, Vector::zeros());
/// let mut hands = Contact::new(Normal::new(-Vector::y())?, Restitution::PLASTIC);
/// (hands.arm_a, hands.arm_b) = (Vector::y() * -0.8, Vector::y() * 0.8);
///
/// let linked = weld(&skater(2.5), &skater(-2.5), &hands)?;
/// assert!((linked.a.spin.z + 3.125).abs() < 1e-12);
/// # Ok::<(), collide::Error>(())
/// ```
///
/// # Errors
///
/// [`Error::FixedSpins`] if both inertias are infinite and the spins differ, and those of
/// [`Impact::miss`].
pub fn weld(a: &Body, b: &Body, contact: &Contact) -> Result<Impact, Error> {
    let contact = Contact { stick: true, ..*contact };
    let untouched = Impact::miss(a, b, &contact)?;
    let (offset, velocity) = (contact.arm_a - contact.arm_b, b.velocity - a.velocity);
    let reduced = reduced_mass(a.mass.get(), b.mass.get());
    let spin = match (a.inertia.is_infinite(), b.inertia.is_infinite()) {
        (true, true) if a.spin != b.spin => return Err(Error::FixedSpins),
        (true, _) => a.spin,
        (_, true) => b.spin,
        _ => {
            // About the common centre of mass, `L = I_A ω_A + I_B ω_B + m d × v` for the reduced mass.
            let momentum = |[spin_a, spin_b]: [&Vector; 2], velocity: &Vector| {
                let own = a.inertia.angular_momentum(spin_a) + b.inertia.angular_momentum(spin_b);
                own + offset.cross(velocity) * reduced
            };
            let as_one = |spin: Vector| momentum([&spin; 2], &spin.cross(&offset));
            let inertia =
                Matrix3::from_columns(&[Vector::x(), Vector::y(), Vector::z()].map(as_one));
            // Particles have no inertia about the line through them, and get no spin about it.
            symmetric::map(inertia, f64::recip)? * momentum([&a.spin, &b.spin], &velocity)
        }
    };

    let kick = without_noise(spin.cross(&offset) - velocity, NOISE * velocity.amax());
    let motions = [(a, -reduced), (b, reduced)]
        .map(|(body, mass)| (kick * (mass / body.mass.get()), spin - body.spin));
    // Carnot's theorem: what is lost is the kinetic energy of the changes of motion.
    let turning =
        |body: &Body| body.inertia.angular_momentum(&(spin - body.spin)).dot(&(spin - body.spin));
    let change = Change {
        motions,
        impulse: kick * reduced,
        energy_lost: 0.5 * (reduced * kick.norm_squared() + turning(a) + turning(b)),
        energy_scale: reduced * velocity.norm_squared(),
        length_scale: length(&offset),
        slip: Slip::Sticks,
    };
    untouched.changed(&contact, &change, 1)
}
