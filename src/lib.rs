//! The impact of two rigid bodies at one point, in one, two or three dimensions.
//!
//! Two conventions hold throughout:
//!
//! - The [`Normal`] points from body A to body B. B receives the impulse, and A its opposite.
//! - The closing speed is `(v_B − v_A) · n`, so it is **negative on approach**.
//!
//! Every vector has three components. For a problem in a plane leave `z` at zero and put the
//! spin on `z`. Any consistent units will do; the documentation names the SI ones.
//!
//! ```
//! use collide::{Body, Contact, Mass, Normal, Restitution, Vector, resolve};
//!
//! let a = Body::new(Mass::new(2.0)?, Vector::new(5.0, 0.0, 0.0));
//! let b = Body::new(Mass::new(3.0)?, Vector::new(-2.0, 0.0, 0.0));
//! let contact = Contact::new(Normal::new(Vector::x())?, Restitution::new(0.8)?);
//!
//! let impact = resolve(&a, &b, &contact)?;
//! assert_eq!(impact.closing_speed, -7.0);
//! assert!((impact.impulse - 15.12).abs() < 1e-12);
//! assert!((impact.a.velocity.x + 2.56).abs() < 1e-12);
//! assert!((impact.b.velocity.x - 3.04).abs() < 1e-12);
//! # Ok::<(), collide::Error>(())
//! ```
//!
//! [`Overlap`] pushes overlapping bodies apart, and [`Approach`] finds when they meet.

#![warn(clippy::missing_errors_doc)]

mod physics;

pub use nalgebra;
pub use physics::{
    approach::{Approach, Touch},
    body::{Body, Mass},
    contact::{Contact, Friction, Law, Restitution},
    correction::{Overlap, Split},
    error::Error,
    impact::{Impact, Slip, resolve, resolve_all},
    inertia::{Inertia, RoundBody},
    laws::local::Traction,
    vector::{Normal, Vector, length},
};
