// An RP2040 behind a pipe: drives its pins and logs what comes out, with timestamps.
// Each line in is a Request, in JSON, and each line out a Log: see ../machine.py.
const fs = require("node:fs");
const readline = require("node:readline");
const { GPIOPinState, Simulator } = require("rp2040js");
const { computer, i2cPanel, spiPanel, uartReset, uartTransmitter } = require("./buses.js");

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
let sampleEvery = 0;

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
  for (const pin of setup.inputs) mcu.gpio[pin].setInputValue(true);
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
    const bytes = Uint8Array.from({ length }, (_, i) =>
      erasing ? 0xff : mcu.readUint8(second + i),
    );
    bytes.forEach((byte, i) => {
      mcu.flash[offset + i] = erasing ? byte : mcu.flash[offset + i] & byte;
    });
    const memory = offset < setup.drive_at ? "nvm" : "drive";
    const address = offset - setup[`${memory}_at`];
    log.flash.push([clock.nanos, memory, erasing ? "erase" : "program", address, hex(bytes)]);
    core.PC = core.LR & ~1;
    clock.tick(length * (erasing ? ERASE_NS_PER_BYTE : PROGRAM_NS_PER_BYTE));
  };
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
const flushPanel = (setup.i2c_panel ? i2cPanel : spiPanel)(mcu, (at, isData, bytes) =>
  log.panel.push([at, isData, hex(bytes)]),
);
const uart = mcu.uart[0];
uartTransmitter(mcu, (at, byte) => log.uart.push([at, byte]));
uartReset(mcu);
const usb = computer(mcu, Buffer.from(setup.disk_command, "hex"));
usb.onSerialData = (bytes) => {
  log.console.push([clock.nanos, hex(bytes)]);
  if (stopOnConsole) stop = 0;
};
const sampler = clock.createAlarm(() => {
  if (!core.waiting) log.samples.push(core.PC);
  sampler.schedule(sampleEvery);
});

// Of two alarms for the same moment, the one made last rings first.
function arrange(events, action) {
  for (const [at, ...details] of events.reverse()) {
    clock.createAlarm(() => action(...details)).schedule(Math.max(0, at - clock.nanos));
  }
}

readline.createInterface({ input: process.stdin }).on("line", (line) => {
  const request = JSON.parse(line);
  log = { slept: 0, pwm: 0, panel: [], console: [], pins: [], flash: [], uart: [], samples: [] };
  arrange(request.edges, (pin, pressed) => mcu.gpio[pin].setInputValue(!pressed));
  arrange(request.uart, (byte) => uart.enabled && uart.feedByte(byte));
  for (const byte of request.typed) usb.sendSerialByte(byte);
  if (sampleEvery !== request.sample_every) {
    sampleEvery = request.sample_every;
    if (sampleEvery) sampler.schedule(sampleEvery);
    else sampler.cancel();
  }
  ({ stop, stop_on_console: stopOnConsole } = request);
  run();
  flushPanel();
  console.log(JSON.stringify({ now: clock.nanos, baud: uart.enabled ? uart.baudRate : 0, ...log }));
});
