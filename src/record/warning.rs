//! The words for each warning.

use crate::analysis::Warning;

/// With field names in backticks.
pub fn message(warning: Warning) -> &'static str {
    match warning {
        Warning::AssumedElastic => {
            "no `restitution` was given, so the collision is taken to be elastic (e = 1)"
        }
        Warning::AssumedHeadOn => {
            "no `normal` or positions were given, so the bodies are taken to meet head-on"
        }
        Warning::NormalMayBeReversed => {
            "the normal seems to point from B to A; if it does, set `normal_direction` to b-to-a"
        }
        Warning::MassesHaveNoUnit => {
            "the masses have no unit, so only their ratio is used, and impulses and energies are left out; give them one, or add --units kg or --units lb"
        }
        Warning::BelowThreshold => {
            "the approach is slower than `restitution_threshold`, so there is no bounce"
        }
        Warning::BounceLowered => {
            "the given `restitution` would gain energy at these points, so the bounce is lowered to the most that gains none; set `law` to newton to keep it"
        }
        Warning::EnergyGained => {
            "the impact gains energy; unless that is meant to come from a restitution above 1 or a Baumgarte bias, set `law` to stronge, which never gains energy"
        }
        Warning::NotUnique => {
            "Newton's law has several solutions here, and this one has the least impulse; poisson and stronge have one each"
        }
        Warning::EnergyGainedAtPoints => {
            "the impact gains energy; Newton's law can, at several points, where one is parting or friction acts. Without a `law`, the bounce is lowered to avoid it"
        }
        Warning::NotUniqueAtPoints => {
            "Newton's law has several solutions at these points, and this one has the least impulse"
        }
        Warning::NormalNotUnique => {
            "several normals are as good, as when corners meet, and the one most along the approach is taken; give `normal` to choose"
        }
        Warning::LoadAssumed => {
            "friction at several points in 3D depends on how they share the load, so they are taken to share it as equal springs would"
        }
        Warning::NearlyFlat => {
            "a further point misses by a hair, and a flat landing would end very differently; if that is meant, make the faces exactly parallel, or give `contacts`"
        }
        Warning::BehindPlane => {
            "a body's centre is behind a plane, which is solid below its own y = 0; turn the plane with its angle or orientation, by 180 where y points down and 90 about x where z points up"
        }
        Warning::OffShapes => {
            "a given `normal` or contact point does not fit the shapes as they meet, but is used; leave it out to take the shapes' own"
        }
        Warning::StickPulls => {
            "sticking pulls the bodies together, so the impulse acts against the normal"
        }
        Warning::DtIgnored => "`dt` has no effect unless `correction_method` is baumgarte",
        Warning::AtIgnored => "`at` has an effect only in collide closing",
        Warning::SpinIgnored => {
            "closing follows the centres and leaves spin out; resolve gives the closing speed at the contact"
        }
        Warning::SpinNotChecked => {
            "a body can turn, but its `wa_after` or `wb_after` is not given, so its spin was not checked"
        }
        Warning::ImpactUnseen => {
            "the whole impact is within the tolerance, so an engine that did nothing would pass; write more digits, lower --tolerance, or take away the speed that the bodies share"
        }
        Warning::GravityInBounce => {
            "the step's gravity bounces along with the approach. That is accepted, as many engines do it, but it adds energy at each bounce"
        }
        Warning::StepMissing => {
            "`gravity` is allowed for only beside --step, which gives the time that it acts for"
        }
        Warning::MomentumNotConserved => {
            "the given values change the total momentum by over 5%; look for a wrong sign, a wrong mass or an outside force"
        }
        Warning::RestitutionMismatch => {
            "the velocities disagree with the given `restitution` or `stick`"
        }
        Warning::NormalMismatch => {
            "the velocities change across the given normal, as they would with friction"
        }
        Warning::ImpulseMismatch => {
            "the masses and velocities disagree with the given `impulse` or `average_force`"
        }
        Warning::EnergyMismatch => {
            "the masses and velocities disagree with the given `energy_lost` or `fraction_lost`"
        }
        Warning::NearestFit => {
            "no collision has exactly the given values; this is the nearest, and has them to within their rounding"
        }
        Warning::PoorFit => {
            "the given values disagree, and this collision, the nearest, misses one of them by over 5%"
        }
        Warning::SeveralAnswers => {
            "there are several answers, and only the first is shown; add alternatives to --fields"
        }
        Warning::FrictionAtLeast => {
            "the contact stops sliding, so any `friction` from this one up gives the same bounce"
        }
        Warning::Superelastic => {
            "the restitution is above 1, so something released energy, such as a spring or a charge"
        }
        Warning::PassedThrough => {
            "the restitution is below 0: the bodies still approach afterwards, as if one passed through the other"
        }
        Warning::PassedThroughObliquely => {
            "the restitution is below 0: the centres still approach afterwards. In an oblique impact the likely cause is spin, which lets the contact points part all the same. Speeds found from momentum still hold"
        }
        Warning::ContactPulls => {
            "these velocities would need the bodies to pull on each other; check their signs, and which body is which"
        }
        Warning::NoCollision => "the only answer is that the bodies do not collide",
        Warning::IllConditioned => {
            "an error of 1% or of 1° in the given values can change the answer by 25% or more"
        }
        Warning::CombineIgnored => {
            "a rule such as `restitution_combine` has no effect, as no value of each body was read"
        }
        Warning::SamplesDiffer => {
            "within the errors of the given values, over 5% of the samples have no answer or another outcome; the result `sampling` has the shares"
        }
        Warning::SceneAssumedElastic => {
            "no `restitution` was given, so collisions that have none of their own are taken to be elastic (e = 1)"
        }
        Warning::InitialOverlap => {
            "bodies overlap at the start by under 0.1% of their radii, which is taken for a touch"
        }
        Warning::Simultaneous => {
            "a ball is in several collisions at once, or is hit while it touches something with e = 0; rigid bodies leave that open, so by convention its contacts are solved together, without friction"
        }
        Warning::Settled => {
            "some bounces became too small to follow, so they were ended and are not counted"
        }
        Warning::Pressing => {
            "the run stopped where gravity presses a ball on a ball, which takes forces and not impacts to describe"
        }
        Warning::Sliding => {
            "the run stopped where a ball slips or accelerates along a rough wall, which takes forces and not impacts to describe; it goes on if that wall has no friction"
        }
        Warning::Crushing => {
            "the run stopped where immovable bodies meet or crush a ball, as no impulse can stop them; set `until` to end before that"
        }
        Warning::Chattering => {
            "the run stopped where bodies keep touching too slowly to bounce, which takes forces and not impacts to describe"
        }
    }
}
