//! What is given of two bodies and their contact. `None` is a value that was left out.

use collide::{
    Law, Mass, RoundBody, Shape, Split, Vector,
    nalgebra::{Matrix3, UnitQuaternion},
};

use super::error::{Result, SetupError};
use crate::analysis::{Both, ImpactSpan, Input, SIDES, Side, VelocityId, Warnings};

#[derive(Clone, Debug, Default)]
pub struct Setup {
    pub bodies: Both<BodySetup>,
    pub contact: ContactSetup,
    pub correction: CorrectionSetup,
    pub dimension: usize,
    /// What had to be assumed in reading it. Every result passes these on.
    pub warnings: Warnings,
}

#[derive(Clone, Debug, Default)]
pub struct BodySetup {
    pub mass: Option<Mass>,
    pub velocity: Option<Vector>,
    pub position: Option<Vector>,
    /// Of a ball, whether or not it has a `shape` too.
    pub radius: Option<f64>,
    pub spin: Option<Vector>,
    pub inertia: Option<InertiaSetup>,
    pub shape: Option<Box<ShapeSetup>>,
    /// A fixed point that it turns about.
    pub pivot: Option<Vector>,
    /// What a skid before the impact took from its squared speed.
    pub braking: Option<f64>,
}

#[derive(Clone, Debug)]
pub enum InertiaSetup {
    Round(RoundBody),
    Moment(f64),
    /// About the body's own axes.
    Principal(Vector),
    /// About the world's axes, at time 0.
    Tensor(Box<Matrix3<f64>>),
}

#[derive(Clone, Debug)]
pub struct ShapeSetup {
    pub shape: Shape,
    pub name: &'static str,
    /// The numbers that it was made from.
    pub sizes: Vec<f64>,
    pub orientation: UnitQuaternion<f64>,
}

#[derive(Clone, Debug, Default)]
pub struct ContactSetup {
    /// Of any length.
    pub normal: Option<Vector>,
    pub normal_direction: Option<NormalDirection>,
    pub point: Option<Vector>,
    pub points: Option<Vec<Vector>>,
    pub penetration: Option<f64>,
    pub restitution: Option<f64>,
    pub restitution_threshold: f64,
    pub tangential_restitution: f64,
    pub friction: f64,
    pub law: Option<Law>,
    pub stick: bool,
    /// Even where it is false, the spins are reported, so that the rows of a table are alike.
    pub weld: Option<bool>,
    /// How far ahead in time a first touch is looked for.
    pub within: Option<f64>,
    pub span: Option<ImpactSpan>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum NormalDirection {
    AToB,
    BToA,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct CorrectionSetup {
    pub method: CorrectionMethod,
    pub split: Option<Split>,
    pub factor: Option<f64>,
    pub slop: f64,
    pub dt: Option<f64>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum CorrectionMethod {
    #[default]
    Projection,
    Baumgarte,
    None,
}

impl BodySetup {
    pub fn is_immovable(&self) -> bool {
        self.mass.is_some_and(Mass::is_infinite)
    }

    /// Whether its inertia is left out, or is infinite.
    pub fn cannot_turn(&self) -> bool {
        matches!(self.inertia, None | Some(InertiaSetup::Moment(f64::INFINITY)))
    }

    pub fn mentions_turning(&self) -> bool {
        self.spin.is_some() || self.inertia.is_some()
    }

    pub fn is_spinning(&self) -> bool {
        self.spin.is_some_and(|spin| spin != Vector::zeros())
    }
}

impl ShapeSetup {
    /// A turn about z.
    pub fn turned_by(degrees: f64) -> UnitQuaternion<f64> {
        UnitQuaternion::from_axis_angle(&Vector::z_axis(), (degrees % 360.0).to_radians())
    }
}

impl ContactSetup {
    pub fn is_weld(&self) -> bool {
        self.weld == Some(true)
    }

    pub fn has_point(&self) -> bool {
        self.point.is_some() || self.points.is_some()
    }

    /// Whether the bodies stick or weld, which rules out a bounce and a limit on friction.
    pub fn sticks(&self) -> Result<bool> {
        let is_weld = self.is_weld();
        if !is_weld && !self.stick {
            Ok(false)
        } else if self.restitution > Some(0.0) {
            Err(SetupError::JoinedBeside { is_weld, other: Input::Restitution })
        } else if self.tangential_restitution > 0.0 {
            Err(SetupError::JoinedBeside { is_weld, other: Input::TangentialRestitution })
        } else if self.friction > 0.0 {
            Err(SetupError::JoinedBeside { is_weld, other: Input::Friction })
        } else {
            Ok(true)
        }
    }
}

impl Setup {
    /// It may be left out only for an immovable body, which is then at rest, or for one on a pivot.
    #[inline(always)]
    pub fn velocity(&self, side: Side) -> Result<Vector> {
        match self.bodies[side].velocity {
            Some(velocity) => Ok(velocity),
            None if self.bodies[side].is_immovable() => Ok(Vector::zeros()),
            None => self.velocity_on_pivot(side).ok_or(SetupError::NoVelocity(side)),
        }
    }

    #[cold]
    fn velocity_on_pivot(&self, side: Side) -> Option<Vector> {
        let body = &self.bodies[side];
        let offset = body.position.unwrap_or_default() - body.pivot?;
        Some(body.spin.unwrap_or_default().cross(&offset))
    }

    /// Leaves it to the shapes where and how the bodies touch.
    pub fn forget_contact(&mut self) {
        let contact = &mut self.contact;
        contact.normal = None;
        contact.penetration = None;
        contact.point = None;
        contact.points = None;
    }

    pub fn has_pivot(&self) -> bool {
        self.bodies.iter().any(|body| body.pivot.is_some())
    }

    /// An input that is one number or a vector, if it is given. That of a number is its `x`.
    pub fn get(&self, input: Input) -> Option<Vector> {
        let Self { bodies, contact, .. } = self;
        let number = match input {
            Input::Velocity(id @ (VelocityId::Va | VelocityId::Vb)) => {
                return bodies[id.side()].velocity;
            }
            Input::Position(side) => return bodies[side].position,
            Input::Spin(side) => return bodies[side].spin,
            Input::Normal => return contact.normal,
            Input::Contact => return contact.point,
            Input::Mass(side) => bodies[side].mass?.get(),
            Input::Radius(side) => bodies[side].radius?,
            Input::Inertia(side) => match bodies[side].inertia {
                Some(InertiaSetup::Moment(moment)) => moment,
                _ => return None,
            },
            Input::Restitution => contact.restitution?,
            Input::TangentialRestitution => contact.tangential_restitution,
            Input::Friction => contact.friction,
            _ => return None,
        };
        Some(Vector::new(number, 0.0, 0.0))
    }

    pub fn positions(&self) -> Both<Option<Vector>> {
        SIDES.map(|side| self.bodies[side].position)
    }

    /// `pb − pa`, as they are given.
    pub fn offset(&self) -> Option<Vector> {
        let [a, b] = &self.bodies;
        Some(b.position? - a.position?)
    }

    /// Both radii, if both bodies are balls.
    pub fn radii(&self) -> Option<Both<f64>> {
        let [a, b] = &self.bodies;
        Some([a.radius?, b.radius?])
    }

    pub fn has_shape(&self) -> bool {
        self.bodies.iter().any(|body| body.shape.is_some())
    }

    pub fn has_immovable_body(&self) -> bool {
        self.bodies.iter().any(BodySetup::is_immovable)
    }

    /// Whether the body's mass changes no velocity: the other is immovable, and neither turns.
    pub fn needs_no_mass(&self, side: Side) -> bool {
        self.bodies[side.other()].is_immovable() && self.bodies.iter().all(BodySetup::cannot_turn)
    }

    /// Gives an input another value. That of a number is its `x`. What is known only afterwards is
    /// no part of a setup, and changes nothing.
    pub fn set(&mut self, input: Input, value: Vector) {
        let Self { bodies, contact, correction, .. } = self;
        match input {
            Input::Mass(side) => bodies[side].mass = Mass::new(value.x).ok(),
            Input::Velocity(id @ (VelocityId::Va | VelocityId::Vb)) => {
                bodies[id.side()].velocity = Some(value)
            }
            Input::Position(side) => bodies[side].position = Some(value),
            Input::Radius(side) => bodies[side].radius = Some(value.x),
            Input::Angle(side) => {
                if let Some(shape) = &mut bodies[side].shape {
                    shape.orientation = ShapeSetup::turned_by(value.x);
                }
            }
            Input::Inertia(side) => bodies[side].inertia = Some(InertiaSetup::Moment(value.x)),
            Input::Spin(side) => bodies[side].spin = Some(value),
            Input::Normal => contact.normal = Some(value),
            Input::Contact => contact.point = Some(value),
            Input::Penetration => contact.penetration = Some(value.x),
            Input::Restitution => contact.restitution = Some(value.x),
            Input::TangentialRestitution => contact.tangential_restitution = value.x,
            Input::Friction => contact.friction = value.x,
            Input::CorrectionFactor => correction.factor = Some(value.x),
            Input::Slop => correction.slop = value.x,
            Input::Dt => correction.dt = Some(value.x),
            Input::Velocity(_) | Input::SpinAfter(_) | Input::Total(_) | Input::Figure(_) => {}
        }
    }
}
