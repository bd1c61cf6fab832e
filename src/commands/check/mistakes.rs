//! The words for each mistake.

use clap::builder::PossibleValue;
use strum::VariantArray;

use crate::analysis::audit::mistake::Mistake;

pub struct Advice {
    /// What the wrong code does. `u` is the closing speed, and `k = 1/ma + 1/mb` plus the rotation terms.
    pub explanation: &'static str,
    pub remedy: &'static str,
}

impl clap::ValueEnum for Mistake {
    fn value_variants<'a>() -> &'a [Self] {
        Self::VARIANTS
    }

    fn to_possible_value(&self) -> Option<PossibleValue> {
        Some(PossibleValue::new(self.id()))
    }
}

#[rustfmt::skip]
pub fn advice(mistake: Mistake) -> Advice {
    let (explanation, remedy) = match mistake {
        Mistake::NotFinite => ("a result is NaN or infinite",
            "Look for a division by a zero mass or length, and for an infinite mass times zero"),
        Mistake::ReversedNormal => ("the result is right for a normal that points from B to A",
            "Reverse the scenario's normal, or set normal_direction to b-to-a"),
        Mistake::ContactMissing => ("the result is right for a second contact point, opposite the one given",
            "Give the scenario every point at which the bodies touch"),
        Mistake::FlippedImpulse => ("the impulse is added to A and taken from B",
            "Use va -= j·n/ma and vb += j·n/mb"),
        Mistake::NoResponse => ("approaching bodies are left as they are",
            "Point the normal from A to B, and skip only when (vb − va)·n ≥ 0"),
        Mistake::NoApproachTest => ("the impulse is applied to bodies that are already parting",
            "Return early when (vb − va)·n ≥ 0"),
        Mistake::EForOnePlusE => ("j = −e·u/k, which leaves out the impulse that stops the approach",
            "Use j = −(1 + e)·u/k"),
        Mistake::ScaledElasticImpulse => ("j = −2e·u/k, the elastic impulse times e",
            "Use j = −(1 + e)·u/k"),
        Mistake::RestitutionDropped => ("j = −u/k, so nothing bounces",
            "Use j = −(1 + e)·u/k, or give the engine's restitution_threshold"),
        Mistake::OneMinusE => ("j = −(1 − e)·u/k",
            "Use j = −(1 + e)·u/k"),
        Mistake::SameSign => ("both bodies are pushed the same way",
            "Use va -= j·n/ma and vb += j·n/mb"),
        Mistake::OneBodyUpdated => ("only one of the bodies receives its impulse",
            "Update both, and check that neither is a copy"),
        Mistake::UnnormalisedNormal => ("the normal is used without making its length 1",
            "Divide the normal by its length before the dot product and the update"),
        Mistake::MassForInverseMass => ("masses are used in place of inverse masses: j = −(1 + e)·u/(ma + mb)",
            "Divide by 1/ma + 1/mb, and change each velocity by j·n/m"),
        Mistake::SwappedMasses => ("A is updated with B's mass, and B with A's",
            "Use va -= j·n/ma and vb += j·n/mb"),
        Mistake::OneShareForBoth => ("both bodies are updated with the same body's share of the mass",
            "Use va -= j·n/ma and vb += j·n/mb; in the 1D formula, exchange the masses with the velocities"),
        Mistake::MassLeftOut => ("the impulse is added to a velocity without dividing it by the mass",
            "Use va -= j·n/ma and vb += j·n/mb"),
        Mistake::WallVelocityIgnored => ("a moving immovable body is taken to be at rest",
            "Use u = (vb − va)·n, even where one body is not updated"),
        Mistake::PerAxis => ("the 1D formula is applied to each axis, so the velocity along the surface bounces too",
            "Apply it to the component along the normal alone"),
        Mistake::RestitutionOnWholeVelocity => ("the elastic result is computed, and then both velocities are multiplied by e",
            "Put e in the impulse: j = −(1 + e)·u/k"),
        Mistake::OtherBodyFixed => ("each body bounces as if off a wall: v − (1 + e)(v·n)n",
            "Compute one impulse from the relative velocity and both masses"),
        Mistake::ComponentReflection => ("each component is reflected by itself, as vᵢ − 2vᵢnᵢ², with no dot product",
            "Take one number u = v·n, summed over the components, and change v along n"),
        Mistake::TangentReversed => ("the velocity along the surface is reversed",
            "Change the component along the normal alone: v − (1 + e)(v·n)n"),
        Mistake::SpeedForClosingSpeed => ("the size of the relative velocity is used for its part along the normal",
            "Use u = (vb − va)·n"),
        Mistake::StaleVelocity => ("A is updated first, and B's impulse is computed from A's new velocity",
            "Compute j once, before changing either body"),
        Mistake::GravityInBounce => ("one step's gravity is added to the approach, and bounces with it",
            "Take u before gravity is applied. If that order is meant, check needs both the step and its gravity"),
        Mistake::RotationLeftOut => ("k lacks the (r × n)²/I terms, though the torque is applied",
            "Use k = 1/ma + 1/mb + (ra × n)²/Ia + (rb × n)²/Ib"),
        Mistake::FlippedTorque => ("the velocities are right, but the spins change the wrong way",
            "Use wa -= (ra × J)/Ia and wb += (rb × J)/Ib, with r from the centre to the contact"),
        Mistake::SpinLeftOut => ("the closing speed is taken between the centres, without the spin",
            "Use u = (vb + wb × rb − va − wa × ra)·n"),
        Mistake::SpinSign => ("a spin term of the contact velocity has the wrong sign",
            "Use u = (vb + wb × rb − va − wa × ra)·n; in 2D, w × r is (−w·ry, w·rx)"),
        Mistake::InertiaLeftOut => ("r × J is added to the spin without dividing it by the inertia",
            "Use wa -= (ra × J)/Ia and wb += (rb × J)/Ib"),
        Mistake::InertiaNotInverted => ("the inertia stands where its inverse belongs",
            "Store 1/I, or invert the tensor, and use that in k and in the update"),
        Mistake::ContactAsArm => ("the contact's world position is used as the lever arm",
            "Use ra = contact − pa and rb = contact − pb"),
        Mistake::BodyFrameArm => ("the lever arm is left in the body's own axes",
            "Turn it into the world's axes, as the normal and the velocities are"),
        Mistake::BodyFrameInertia => ("the inertia tensor is not turned with the body",
            "Use R·I⁻¹·Rᵀ, with all nine entries, for the body's rotation R"),
        Mistake::OneContactOnly => ("one contact point of several is resolved",
            "Keep every point of the manifold, and solve their impulses together"),
        Mistake::PointImpulsesAdded => ("each contact point gets the impulse that it would need alone, from the same velocities",
            "Solve the points together: repeat over them with accumulated impulses until they settle"),
        Mistake::PointImpulsesAveraged => ("each contact point gets the impulse that it would need alone, divided by the number of points",
            "Solve the points together: repeat over them with accumulated impulses until they settle"),
        Mistake::SinglePassFriction => ("one normal impulse, then one friction impulse, though off-centre each changes what the other needs. Many engines choose this approximation",
            "For the exact result, repeat both with accumulated impulses until they settle"),
        Mistake::FlippedFriction => ("friction pushes along the slip instead of against it",
            "Give B the friction impulse against its slip past A, and A the opposite"),
        Mistake::FrictionLeftOut => ("the normal impulse is right, but there is no friction",
            "Add the friction impulse; in an engine, see how it combines two bodies' coefficients"),
        Mistake::FrictionNormalMass => ("the sticking impulse is sized with the normal's k",
            "Compute k again for the tangent t, with (r × t)²/I"),
        Mistake::FrictionUnclamped => ("friction always stops the slip, even beyond μ·j",
            "Limit the friction impulse to μ·j"),
        Mistake::FrictionOvershoot => ("friction is always μ·j, even where that reverses the slip",
            "Use the lesser of μ·j and the impulse that stops the slip"),
        Mistake::SquareFriction => ("friction is limited to μ·j on each tangent axis separately, which allows up to √2 times that",
            "Limit the length of the whole tangent impulse to μ·j"),
        Mistake::BounceAfterFriction => ("the contact is solved with e = 0, and the bounce is added without friction. Box2D 3 and Rapier choose this approximation",
            "For the exact result, aim at the parting speed −e·u while solving friction"),
        Mistake::InexactFriction => ("off-centre, friction is only approximated, as by a solver with few iterations. It is never diagnosed, only allowed",
            "For the exact result, repeat the normal and friction impulses until they settle"),
        Mistake::UnsettledContact => ("an approach that is too slow to bounce is slowed, and not stopped, in one step. It is never diagnosed, only allowed",
            "For the exact result, give the solver more iterations"),
        Mistake::PulledTogether => ("the position correction moves the bodies toward each other",
            "Move A against the normal and B along it"),
        Mistake::WholeOverlapEach => ("each body is moved by the whole correction",
            "Give each its share, so that the shares add up to 1"),
        Mistake::WallMoved => ("the position correction moves an immovable body",
            "Share it by inverse mass, so that the other body takes it all"),
    };
    Advice { explanation, remedy }
}
