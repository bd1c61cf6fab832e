// Runs the 2D scenarios of `collide generate --with shapes` in planck.
// Arguments: the time step, and gravity's y. Without them the step is too short to move anything.
import { createInterface } from "node:readline";
import { Box, Circle, Polygon, Settings, World } from "planck";

const [step = 1e-9, gravity = 0] = process.argv.slice(2).map(Number);
const vector = ([x, y]) => ({ x, y });
// planck rounds its polygons by twice this, which would move their contact points.
Settings.linearSlop = 1e-6;

function collider(shape) {
  if (shape === "plane") return new Box(50, 1, vector([0, -1]));
  if (shape.box) return new Box(shape.box[0] / 2, shape.box[1] / 2);
  return shape.ball ? new Circle(shape.ball) : new Polygon(shape.polygon.map(vector));
}

for await (const line of createInterface({ input: process.stdin })) {
  const scenario = JSON.parse(line);
  const world = new World({ gravity: vector([0, gravity]), continuousPhysics: false });
  const bodies = ["a", "b"].map((side) => {
    const mass = scenario[`m${side}`];
    const body = world.createBody({
      type: mass === "inf" ? "kinematic" : "dynamic",
      position: vector(scenario[`p${side}`]),
      angle: (scenario[`angle_${side}`] * Math.PI) / 180,
      linearVelocity: vector(scenario[`v${side}`]),
      angularVelocity: scenario[`w${side}`],
    });
    // The maximum and the geometric mean of two equal coefficients are that coefficient.
    const surface = { restitution: scenario.restitution, friction: scenario.friction ?? 0 };
    body.createFixture(collider(scenario[`shape_${side}`]), surface);
    body.setMassData({ mass, center: vector([0, 0]), I: scenario[`i${side}`] });
    return [side, body];
  });
  world.step(step, 200, 3);
  for (const [side, body] of bodies) {
    const [velocity, position] = [body.getLinearVelocity(), body.getPosition()];
    scenario[`v${side}_after`] = [velocity.x, velocity.y];
    scenario[`p${side}_after`] = [position.x, position.y];
    scenario[`w${side}_after`] = body.getAngularVelocity();
  }
  console.log(JSON.stringify(scenario));
}
