// Runs the 2D scenarios of `collide generate` in Rapier. The argument is its solver iterations.
import { createInterface } from "node:readline";
import RAPIER from "@dimforge/rapier2d-compat";

await RAPIER.init();
const { ColliderDesc, RigidBodyDesc, World } = RAPIER;
const finite = (number) => (typeof number === "number" ? number : 0);

for await (const line of createInterface({ input: process.stdin })) {
  const scenario = JSON.parse(line);
  const { contact, normal } = scenario;
  const world = new World({ x: 0, y: 0 });
  world.timestep = 1e-6;
  world.numSolverIterations = Number(process.argv[2]);
  const bodies = Object.entries({ a: -1, b: 1 }).map(([side, outward]) => {
    const [mass, position] = [scenario[`m${side}`], scenario[`p${side}`]];
    const kind = mass === "inf" ? RigidBodyDesc.kinematicVelocityBased() : RigidBodyDesc.dynamic();
    const body = world.createRigidBody(
      kind
        .setTranslation(...position)
        .setLinvel(...scenario[`v${side}`])
        .setAngvel(scenario[`w${side}`] ?? 0)
        .setAdditionalMassProperties(finite(mass), { x: 0, y: 0 }, finite(scenario[`i${side}`])),
    );
    // Two circles that just overlap at the contact give it its point and its normal.
    const centre = [0, 1].map((axis) => contact[axis] + outward * normal[axis] - position[axis]);
    const circle = ColliderDesc.ball(1 + 2e-6).setTranslation(...centre).setDensity(0);
    circle.setRestitution(scenario.restitution).setFriction(scenario.friction ?? 0);
    world.createCollider(circle, body);
    return [side, body];
  });
  world.step();
  for (const [side, body] of bodies) {
    scenario[`v${side}_after`] = [body.linvel().x, body.linvel().y];
    scenario[`w${side}_after`] = body.angvel();
  }
  world.free();
  console.log(JSON.stringify(scenario));
}
