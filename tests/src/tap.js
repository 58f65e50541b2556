// Measures whatever a page connects to its speakers, into `heard`.
window.heard = { seconds: 0, peak: 0 };
{
  const meter = `registerProcessor("meter", class extends AudioWorkletProcessor {
    blocks = 0;
    peak = 0;
    process([channels]) {
      for (const channel of channels) for (const sample of channel) this.peak = Math.max(this.peak, Math.abs(sample));
      if (++this.blocks % 16) return true;
      this.port.postMessage({ seconds: (16 * 128) / sampleRate, peak: this.peak });
      this.peak = 0;
      return true;
    }
  });`;
  const [connect, meters] = [AudioNode.prototype.connect, new Map()];
  const addMeter = async (context) => {
    await context.audioWorklet.addModule(URL.createObjectURL(new Blob([meter], { type: "text/javascript" })));
    const node = new AudioWorkletNode(context, "meter");
    node.port.onmessage = ({ data }) => {
      heard.seconds += data.seconds;
      heard.peak = Math.max(heard.peak, data.peak);
    };
    connect.call(node, context.destination);
    return node;
  };
  AudioNode.prototype.connect = function (to, ...rest) {
    if (to instanceof AudioDestinationNode) {
      if (!meters.has(this.context)) meters.set(this.context, addMeter(this.context));
      meters.get(this.context).then((node) => connect.call(this, node));
    }
    return connect.call(this, to, ...rest);
  };
}
