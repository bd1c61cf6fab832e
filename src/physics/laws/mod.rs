//! Impulses with friction, in the contact's own frame.
//!
//! With `u` the relative velocity and `p` the impulse on B, each split along the normal and the
//! two tangents:
//!
//! ```text
//! un = un0 + pn + b·pt
//! ut = ut0 + b pn + T pt
//! ```
//!
//! Impulses are measured in the normal speed that they cause, and speeds in the initial one, so
//! the laws see numbers near 1 whatever the masses are.

pub mod local;
pub mod newton;
pub mod routh;
mod swerve;
mod tangent;
