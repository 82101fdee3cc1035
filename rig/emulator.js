// An RP2040 behind a pipe: drives its pins and logs what comes out, with timestamps.
// Each line in is a JSON request to run; each line out is what happened. Times are nanoseconds.
const fs = require("node:fs");
const readline = require("node:readline");
const { GPIOPinState, Simulator, USBCDC } = require("rp2040js");

const CYCLE_NS = 8; // 125 MHz
const ERASE_NS_PER_BYTE = 45e6 / 4096; // typical of the Pico's W25Q16JV
const PROGRAM_NS_PER_BYTE = 0.4e6 / 256;

const setup = JSON.parse(process.argv[2]);
const { rp2040: mcu, clock } = new Simulator();
const { core } = mcu;
const hex = (bytes) => Buffer.from(bytes).toString("hex");
let log; // the reply being built
let stop = 0;
let stopOnConsole = false;

function boot() {
  const quiet = () => {};
  const fail = (message) => {
    throw new Error(`${message} at 0x${core.PC.toString(16)}`);
  };
  mcu.logger = { debug: quiet, info: quiet, warn: quiet, error: (_, message) => fail(message) };
  mcu.onBreak = () => fail("the firmware stopped on a breakpoint");
  mcu.peripherals[0x40058].onWatchdogTrigger = () => fail("the firmware reset the chip");
  mcu.loadBootrom(new Uint32Array(Uint8Array.from(fs.readFileSync(setup.rom)).buffer));
  mcu.flash.set(fs.readFileSync(setup.flash));
  core.PC = 0x10000000;
}

function workRoundFaults() {
  // BOOTSEL reads as held, which means safe mode. After a debugger's reset CircuitPython does
  // not look at it, nor spin for the second in which it would. So CHIP_RESET reports one.
  mcu.peripherals[0x40064].readUint32 = (offset) => (offset === 8 ? 1 << 20 : 0);

  // The DMA pacing timers' ratio is upside down.
  mcu.dma.getTimer = (request) => {
    const ratio = request >= 59 ? mcu.dma[`timer${request - 59}`] : 0;
    return ratio >>> 16 ? ((ratio & 0xffff) / (ratio >>> 16)) * (CYCLE_NS / 1000) : 0;
  };

  // Flash ignores erasing and programming, so stand in for the boot ROM's two functions.
  const romFunction = (name) => {
    let entry = mcu.readUint16(0x14);
    while (mcu.readUint16(entry) !== Buffer.from(name).readUint16LE()) entry += 4;
    return mcu.readUint16(entry + 2) & ~1;
  };
  const [erase, program] = [romFunction("RE"), romFunction("RP")];
  core.blTaken = () => {
    if (core.PC !== erase && core.PC !== program) return;
    const [offset, second, third] = core.registers;
    const erasing = core.PC === erase;
    const length = erasing ? second : third;
    for (let i = 0; i < length; i++) {
      mcu.flash[offset + i] = erasing ? 0xff : mcu.flash[offset + i] & mcu.readUint8(second + i);
    }
    log.flash.push([erasing, offset, hex(mcu.flash.subarray(offset, offset + length))]);
    core.PC = core.LR & ~1;
    clock.tick(length * (erasing ? ERASE_NS_PER_BYTE : PROGRAM_NS_PER_BYTE));
  };
}

// Returns a function that logs the bytes received so far.
function listenToPanel() {
  const spi = mcu.spi[0];
  let bytes = [];
  let [byte, last, isData, selected] = [0, 0, false, false];
  const flush = () => {
    if (bytes.length) log.spi.push([last, isData, hex(bytes)]);
    bytes = [];
  };
  mcu.gpio[setup.dc].addListener((state) => {
    flush();
    isData = state === GPIOPinState.High;
  });
  mcu.gpio[setup.cs].addListener((state) => {
    flush();
    selected = state === GPIOPinState.Low;
  });
  const sent = clock.createAlarm(() => {
    if (selected) {
      bytes.push(byte);
      last = clock.nanos;
    }
    spi.completeTransmit(0);
  });
  spi.onTransmit = (value) => {
    byte = value;
    sent.schedule(8e9 / spi.clockFrequency);
  };
  return flush;
}

function listenToOutputs() {
  for (const pin of setup.watch) {
    mcu.gpio[pin].addListener((state, before) => {
      const high = state === GPIOPinState.High;
      if (high || before === GPIOPinState.High) log.pins.push([clock.nanos, pin, high]);
    });
  }
  // Nothing listens to a PWM carrier, and its edges would cost more than the program does.
  for (const channel of mcu.pwm.channels) {
    channel.alarmA.enable = channel.alarmB.enable = channel.alarmBottom.enable = false;
    const write = channel.writeRegister.bind(channel);
    channel.writeRegister = (offset, value) => {
      const duty = channel.cc;
      write(offset, value);
      if (channel.cc !== duty) log.pwm++;
    };
  }
}

function run() {
  while (clock.nanos < stop) {
    if (!core.waiting) {
      clock.tick(core.executeInstruction() * CYCLE_NS);
    } else if (core.pendingInterrupts & core.enabledInterrupts) {
      core.waiting = false; // another fault: WFI sleeps through an interrupt already pending
    } else {
      const nap = Math.min(clock.nextAlarm?.nanos ?? stop, stop) - clock.nanos;
      log.slept += nap;
      clock.tick(nap);
    }
  }
}

boot();
workRoundFaults();
listenToOutputs();
const flushPanel = listenToPanel();
const usb = new USBCDC(mcu.usbCtrl);
usb.onSerialData = (bytes) => {
  log.console.push([clock.nanos, hex(bytes)]);
  if (stopOnConsole) stop = 0;
};

readline.createInterface({ input: process.stdin }).on("line", (line) => {
  const request = JSON.parse(line);
  log = { slept: 0, pwm: 0, spi: [], console: [], pins: [], flash: [] };
  // Of two alarms for the same moment, the one made last rings first.
  for (const [at, pin, high] of request.edges.reverse()) {
    clock.createAlarm(() => mcu.gpio[pin].setInputValue(high)).schedule(at - clock.nanos);
  }
  for (const byte of request.typed) usb.sendSerialByte(byte);
  ({ stop, stopOnConsole } = request);
  run();
  flushPanel();
  console.log(JSON.stringify({ now: clock.nanos, ...log }));
});
