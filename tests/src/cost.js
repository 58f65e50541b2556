// Times the page's own work in each frame. Draw calls are counted and not made, so that a software renderer does not hide that work.

window.cost = { frames: [], draws: 0, firstDraw: 0 };
for (const name of ["drawArrays", "drawElements", "drawArraysInstanced", "drawElementsInstanced"]) {
  WebGL2RenderingContext.prototype[name] = () => {
    cost.draws += 1;
    cost.firstDraw ||= performance.now();
  };
}
const request = requestAnimationFrame;
requestAnimationFrame = (callback) =>
  request((time) => {
    const [start, draws] = [performance.now(), cost.draws];
    callback(time);
    // The frame of the first picture belongs to the start.
    if (draws > 0 && cost.draws > draws) cost.frames.push([performance.now() - start, cost.draws - draws]);
  });
// A first visit has no service worker, and one that installed itself would download the game again.
delete Navigator.prototype.serviceWorker;
