//! The impacts of rigid bodies, in one, two or three dimensions.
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
//! [`Overlap`] pushes overlapping bodies apart, and [`Approach`] finds when balls meet.
//!
//! # Shapes
//!
//! A [`Collider`] is a [`Shape`] with a place and a motion. [`first_touch`] finds when two meet,
//! and their [`Manifold`] has the normal and the contact points, for [`resolve_patch`]. Bodies
//! that leave as one go to [`weld`].
//!
//! ```
//! use collide::{Body, Collider, Mass, Restitution, Shape, Vector, first_touch, resolve_patch};
//!
//! // A box of 2 kg lands flat on a floor.
//! let (box_shape, floor_shape) = (Shape::rectangle([2.0, 1.0])?, Shape::plane());
//! let (mass, velocity, spin) = (Mass::new(2.0)?, Vector::new(4.0, -3.0, 0.0), Vector::zeros());
//! let falling = Collider::new(&box_shape, Vector::new(0.0, 2.0, 0.0)).moving(velocity, spin);
//! let floor = Collider::new(&floor_shape, Vector::zeros());
//!
//! let touch = first_touch(&falling, &floor, f64::INFINITY)?.expect("it is falling");
//! assert_eq!((touch.time, touch.manifold.points.len()), (0.5, 2));
//!
//! let inertia = box_shape.inertia(mass, &falling.after(touch.time).rotation())?;
//! let a = Body::new(mass, velocity).with_spin(inertia, spin);
//! let b = Body::new(Mass::INFINITE, Vector::zeros());
//! let contact = touch.manifold.contact(Restitution::new(0.5)?);
//! let after = resolve_patch(&a, &b, &contact, &touch.manifold.points)?.impact.a;
//! assert!((after.velocity - Vector::new(4.0, 1.5, 0.0)).norm() < 1e-12);
//! # Ok::<(), collide::Error>(())
//! ```
//!
//! # Successive collisions
//!
//! A [`Scene`] has balls and walls. Its [`Simulation`] is an iterator over their collisions.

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
    patch::{PatchImpact, resolve_patch},
    scene::{
        description::{Ball, Coefficients, Pair, Partner, Scene, Wall},
        outcome::{Conventions, End, Event, PersistentContact, SceneError},
        simulation::Simulation,
    },
    shapes::{
        collider::Collider,
        manifold::Manifold,
        shape::{Shape, ShapeDimension},
        touch::{ShapeTouch, first_touch},
    },
    vector::{Normal, Vector, length},
    weld::weld,
};
