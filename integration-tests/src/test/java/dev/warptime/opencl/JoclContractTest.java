package dev.warptime.opencl;

import dev.warptime.it.OpenCLContract;
import dev.warptime.spi.Device;
import org.jocl.cl_command_queue;

class JoclContractTest extends OpenCLContract {
  @Override
  protected Device deviceFor(cl_command_queue queue) {
    return new JoclQueue(queue);
  }

  @Override
  protected void enqueueCommand() {
    kernel.launchProfiled();
  }
}
