// What is on the Pico's buses: a panel on SPI or I2C, the link cable, and the computer on USB.
const { GPIOPinState, USBCDC } = require("rp2040js");

const [DC, CS, SDA, SCL] = [20, 17, 20, 21];
const OLED_ADDRESS = 0x3c;

// Each of the two panels calls `received(time, isData, bytes)`, and returns a function that
// passes on what it is still holding.
function spiPanel(mcu, received) {
  const { clock } = mcu;
  const spi = mcu.spi[0];
  let bytes = [];
  let [byte, last, isData, selected] = [0, 0, false, false];
  const flush = () => {
    if (bytes.length) received(last, isData, bytes);
    bytes = [];
  };
  mcu.gpio[DC].addListener((state) => {
    flush();
    isData = state === GPIOPinState.High;
  });
  mcu.gpio[CS].addListener((state) => {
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

function i2cPanel(mcu, received) {
  const { clock } = mcu;
  const i2c = mcu.i2c[0];
  let bytes = [];
  let last = 0;
  const after = (bits, action) => {
    const cycles = i2c.sclHighPeriod + i2c.sclLowPeriod;
    clock.createAlarm(action).schedule((bits * cycles * 1e9) / mcu.clkSys);
  };
  // Each control byte says whether data or commands follow, and whether only one byte of them.
  const flush = () => {
    const commands = [];
    while (bytes.length > 1 && (bytes[0] & 0xc0) === 0x80) commands.push(bytes.splice(0, 2)[1]);
    if (commands.length) received(last, false, commands);
    if (bytes.length > 1) received(last, Boolean(bytes[0] & 0x40), bytes.slice(1));
    bytes = [];
  };
  i2c.onStart = () => {
    flush();
    after(1, () => i2c.completeStart());
  };
  i2c.onConnect = (address) => after(9, () => i2c.completeConnect(address === OLED_ADDRESS));
  i2c.onWriteByte = (byte) =>
    after(9, () => {
      bytes.push(byte);
      last = clock.nanos;
      i2c.completeWrite(true);
    });
  i2c.onStop = () => {
    flush();
    after(1, () => i2c.completeStop());
  };
  answerProbes(mcu.gpio[SDA], mcu.gpio[SCL]);
  return () => {};
}

// CircuitPython looks for a device by working the two pins itself. Both are pulled up.
function answerProbes(sda, scl) {
  let [data, clock, bits, byte] = [true, true, 0, 0];
  const follow = () => {
    const [newData, newClock] = [sda, scl].map((pin) => pin.value !== GPIOPinState.Low);
    if (clock && newClock && data && !newData) [bits, byte] = [0, 0];
    if (!clock && newClock && ++bits <= 8) byte = (byte << 1) | newData;
    [data, clock] = [newData, newClock];
    const acknowledging = byte >> 1 === OLED_ADDRESS && bits === (clock ? 9 : 8);
    sda.setInputValue(data && !acknowledging);
    scl.setInputValue(clock);
  };
  sda.addListener(follow);
  scl.addListener(follow);
  follow();
}

// Calls `sent(time, byte)` with when each byte will have left. rp2040js sends in no time, so the
// 32-byte queue, and the flags by which the firmware waits for it, are kept here.
function uartTransmitter(mcu, sent) {
  const { clock } = mcu;
  const uart = mcu.uart[0];
  const [FLAGS, BUSY, FULL, EMPTY] = [0x18, 1 << 3, 1 << 5, 1 << 7];
  const byteNs = () => 10e9 / uart.baudRate;
  let idleAt = 0;
  uart.onByte = (byte) => {
    idleAt = Math.max(idleAt, clock.nanos) + byteNs();
    sent(idleAt, byte);
  };
  const read = uart.readUint32.bind(uart);
  uart.readUint32 = (offset) => {
    const waiting = (idleAt - clock.nanos) / byteNs();
    if (offset !== FLAGS || !(waiting > 0)) return read(offset);
    return (read(offset) & ~EMPTY) | BUSY | (waiting > 32 ? FULL : 0);
  };
}

// rp2040js ignores a reset of the UART, which would then interrupt a firmware that has closed it.
function uartReset(mcu) {
  const [RESETS, UART0, CONTROL, INTERRUPT_MASK] = [0x4000c, 1 << 22, 0x30, 0x38];
  const resets = mcu.peripherals[RESETS];
  const write = resets.writeUint32.bind(resets);
  resets.writeUint32 = (offset, value) => {
    write(offset, value);
    if (offset || !(value & UART0)) return;
    mcu.uart[0].rxFIFO.reset();
    for (const register of [CONTROL, INTERRUPT_MASK]) mcu.uart[0].writeUint32(register, 0);
  };
}

// Opens the console, and sends `diskCommand` to the drive as soon as that listens.
function computer(mcu, diskCommand) {
  const usb = new USBCDC(mcu.usbCtrl);
  const driveEndpoint = () => {
    const { descriptors } = usb;
    let isDrive = false;
    for (let at = 0; at < descriptors.length; at += descriptors[at]) {
      const [, type, address, , , interfaceClass] = descriptors.slice(at);
      if (type === 4) isDrive = interfaceClass === 8;
      if (type === 5 && isDrive && address < 0x80) return address;
    }
  };
  const forConsole = mcu.usbCtrl.onEndpointRead;
  mcu.usbCtrl.onEndpointRead = (endpoint, size) => {
    forConsole(endpoint, size);
    if (endpoint !== driveEndpoint()) return;
    mcu.usbCtrl.onEndpointRead = forConsole;
    mcu.usbCtrl.endpointReadDone(endpoint, diskCommand);
  };
  return usb;
}

module.exports = { computer, i2cPanel, spiPanel, uartReset, uartTransmitter };
