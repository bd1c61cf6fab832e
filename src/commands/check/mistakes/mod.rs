//! The mistakes that collision code makes. Each is diagnosed by running it.
//!
//! `model` describes collision code as a set of choices, and `forms` has what each mistake changes
//! in it. `positions` has the mistakes in a position correction.

mod forms;
mod friction;
mod inferred;
mod model;
mod positions;
mod solver;
mod trial;

use enumset::{EnumSet, EnumSetType};

pub(super) use self::{model::EngineModel, positions::in_position, trial::Trial};

pub type Mistakes = EnumSet<Mistake>;

/// Declares each mistake with its explanation and its remedy.
macro_rules! mistakes {
    ($($mistake:ident: $explanation:literal, $remedy:literal;)*) => {
        /// Of several that give the same numbers, the first is the simplest explanation.
        #[derive(Debug, PartialOrd, Ord, EnumSetType, strum::IntoStaticStr, clap::ValueEnum)]
        #[strum(serialize_all = "kebab-case")]
        pub enum Mistake { $($mistake),* }

        impl Mistake {
            /// What the wrong code does. `u` is the closing speed, and `k = 1/ma + 1/mb` plus the
            /// rotation terms.
            pub fn explanation(self) -> &'static str {
                match self { $(Self::$mistake => $explanation),* }
            }

            pub fn remedy(self) -> &'static str {
                match self { $(Self::$mistake => $remedy),* }
            }
        }
    };
}

impl Mistake {
    pub fn id(self) -> &'static str {
        self.into()
    }
}

mistakes! {
    NotFinite: "a result is NaN or infinite",
        "Look for a division by a zero mass or length, and for an infinite mass times zero";
    ReversedNormal: "the result is right for a normal that points from B to A",
        "Reverse the scenario's normal, or set normal_direction to b-to-a";
    ContactMissing: "the result is right for a second contact point, opposite the one given",
        "Give the scenario every point at which the bodies touch";
    FlippedImpulse: "the impulse is added to A and taken from B",
        "Use va -= j·n/ma and vb += j·n/mb";
    NoResponse: "approaching bodies are left as they are",
        "Point the normal from A to B, and skip only when (vb − va)·n ≥ 0";
    NoApproachTest: "the impulse is applied to bodies that are already parting",
        "Return early when (vb − va)·n ≥ 0";
    EForOnePlusE: "j = −e·u/k, which leaves out the impulse that stops the approach",
        "Use j = −(1 + e)·u/k";
    ScaledElasticImpulse: "j = −2e·u/k, the elastic impulse times e",
        "Use j = −(1 + e)·u/k";
    RestitutionDropped: "j = −u/k, so nothing bounces",
        "Use j = −(1 + e)·u/k, or give the engine's restitution_threshold";
    OneMinusE: "j = −(1 − e)·u/k",
        "Use j = −(1 + e)·u/k";
    SameSign: "both bodies are pushed the same way",
        "Use va -= j·n/ma and vb += j·n/mb";
    OneBodyUpdated: "only one of the bodies receives its impulse",
        "Update both, and check that neither is a copy";
    UnnormalisedNormal: "the normal is used without making its length 1",
        "Divide the normal by its length before the dot product and the update";
    MassForInverseMass: "masses are used in place of inverse masses: j = −(1 + e)·u/(ma + mb)",
        "Divide by 1/ma + 1/mb, and change each velocity by j·n/m";
    SwappedMasses: "A is updated with B's mass, and B with A's",
        "Use va -= j·n/ma and vb += j·n/mb";
    MassLeftOut: "the impulse is added to a velocity without dividing it by the mass",
        "Use va -= j·n/ma and vb += j·n/mb";
    WallVelocityIgnored: "a moving immovable body is taken to be at rest",
        "Use u = (vb − va)·n, even where one body is not updated";
    PerAxis: "the 1D formula is applied to each axis, so the velocity along the surface bounces too",
        "Apply it to the component along the normal alone";
    RestitutionOnWholeVelocity: "the elastic result is computed, and then both velocities are multiplied by e",
        "Put e in the impulse: j = −(1 + e)·u/k";
    OtherBodyFixed: "each body bounces as if off a wall: v − (1 + e)(v·n)n",
        "Compute one impulse from the relative velocity and both masses";
    ComponentReflection: "each component is reflected by itself, as vᵢ − 2vᵢnᵢ², with no dot product",
        "Take one number u = v·n, summed over the components, and change v along n";
    TangentReversed: "the velocity along the surface is reversed",
        "Change the component along the normal alone: v − (1 + e)(v·n)n";
    SpeedForClosingSpeed: "the size of the relative velocity is used for its part along the normal",
        "Use u = (vb − va)·n";
    StaleVelocity: "A is updated first, and B's impulse is computed from A's new velocity",
        "Compute j once, before changing either body";
    GravityInBounce: "one step's gravity is added to the approach, and bounces with it",
        "Take u before gravity is applied; or give --step and --gravity, if that order is meant";
    RotationLeftOut: "k lacks the (r × n)²/I terms, though the torque is applied",
        "Use k = 1/ma + 1/mb + (ra × n)²/Ia + (rb × n)²/Ib";
    FlippedTorque: "the velocities are right, but the spins change the wrong way",
        "Use wa -= (ra × J)/Ia and wb += (rb × J)/Ib, with r from the centre to the contact";
    SpinLeftOut: "the closing speed is taken between the centres, without the spin",
        "Use u = (vb + wb × rb − va − wa × ra)·n";
    SpinSign: "a spin term of the contact velocity has the wrong sign",
        "Use u = (vb + wb × rb − va − wa × ra)·n; in 2D, w × r is (−w·ry, w·rx)";
    InertiaLeftOut: "r × J is added to the spin without dividing it by the inertia",
        "Use wa -= (ra × J)/Ia and wb += (rb × J)/Ib";
    BodyFrameInertia: "the inertia tensor is not turned with the body",
        "Use R·I⁻¹·Rᵀ, with all nine entries, for the body's rotation R";
    OneContactOnly: "one contact point of several is resolved",
        "Keep every point of the manifold, and solve their impulses together";
    SinglePassFriction: "one normal impulse, then one friction impulse, though off-centre each changes what the other needs. Many engines choose this approximation",
        "For the exact result, repeat both with accumulated impulses until they settle";
    FlippedFriction: "friction pushes along the slip instead of against it",
        "Give B the friction impulse against its slip past A, and A the opposite";
    FrictionLeftOut: "the normal impulse is right, but there is no friction",
        "Add the friction impulse; in an engine, see how it combines two bodies' coefficients";
    FrictionNormalMass: "the sticking impulse is sized with the normal's k",
        "Compute k again for the tangent t, with (r × t)²/I";
    FrictionUnclamped: "friction always stops the slip, even beyond μ·j",
        "Limit the friction impulse to μ·j";
    FrictionOvershoot: "friction is always μ·j, even where that reverses the slip",
        "Use the lesser of μ·j and the impulse that stops the slip";
    SquareFriction: "friction is limited to μ·j on each tangent axis separately, which allows up to √2 times that",
        "Limit the length of the whole tangent impulse to μ·j";
    BounceAfterFriction: "the contact is solved with e = 0, and the bounce is added without friction. Box2D 3 and Rapier choose this approximation",
        "For the exact result, aim at the parting speed −e·u while solving friction";
    PulledTogether: "the position correction moves the bodies toward each other",
        "Move A against the normal and B along it";
    WholeOverlapEach: "each body is moved by the whole correction",
        "Give each its share, so that the shares add up to 1";
    WallMoved: "the position correction moves an immovable body",
        "Share it by inverse mass, so that the other body takes it all";
}
