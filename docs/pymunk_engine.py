"""Run the 2D scenarios of `collide generate` in pymunk. The argument is its solver iterations."""

import json
import sys

import pymunk

for line in sys.stdin:
    scenario = json.loads(line)
    space = pymunk.Space()
    space.iterations = int(sys.argv[1])
    normal, contact = pymunk.Vec2d(*scenario["normal"]), pymunk.Vec2d(*scenario["contact"])
    bodies = {}
    for side, outward in (("a", -normal), ("b", normal)):
        mass, inertia = scenario["m" + side], float(scenario.get("i" + side, "inf"))
        is_wall = mass == "inf"
        body = (
            pymunk.Body(body_type=pymunk.Body.KINEMATIC) if is_wall else pymunk.Body(mass, inertia)
        )
        bodies[side] = body
        body.position, body.velocity = scenario["p" + side], scenario["v" + side]
        body.angular_velocity = scenario.get("w" + side, 0)
        # Two circles that just overlap at the contact give it its point and its normal.
        shape = pymunk.Circle(body, 1 + 1e-7, contact + outward - body.position)
        # pymunk multiplies the two shapes' coefficients.
        shape.elasticity = scenario["restitution"] if side == "a" else 1
        shape.friction = scenario.get("friction", 0) if side == "a" else 1
        space.add(body, shape)
    space.step(1e-9)
    for side, body in bodies.items():
        scenario[f"v{side}_after"] = list(body.velocity)
        scenario[f"w{side}_after"] = body.angular_velocity
    print(json.dumps(scenario))
