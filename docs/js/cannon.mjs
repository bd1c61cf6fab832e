// Runs the balls of `collide generate --dim 3` in cannon-es, for one step of 1/60 s.
import { createInterface } from "node:readline";
import { Body, Sphere, Vec3, World } from "cannon-es";

for await (const line of createInterface({ input: process.stdin })) {
  const scenario = JSON.parse(line);
  const world = new World();
  Object.assign(world.defaultContactMaterial, { restitution: scenario.restitution, friction: 0 });
  const bodies = ["a", "b"].map((side) => {
    const mass = scenario[`m${side}`];
    const body = new Body({
      ...(mass === "inf" ? { type: Body.KINEMATIC } : { mass }),
      shape: new Sphere(scenario[`r${side}`] + 1e-9),
      position: new Vec3(...scenario[`p${side}`]),
      velocity: new Vec3(...scenario[`v${side}`]),
      linearDamping: 0,
    });
    world.addBody(body);
    return [side, body];
  });
  world.step(1 / 60);
  for (const [side, body] of bodies) scenario[`v${side}_after`] = body.velocity.toArray();
  console.log(JSON.stringify(scenario));
}
