export default async function tearDown(): Promise<void> {
  await Promise.all((globalThis.sharedControlPlanes ?? []).map((plane) => plane.stop()));
}
