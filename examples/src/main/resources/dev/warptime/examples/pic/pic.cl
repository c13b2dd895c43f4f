// Electrostatic particle-in-cell on a periodic grid of CELLS by CELLS.
// A particle is (x, y, vx, vy). The constants come from Plasma.java.

int cell(int x, int y) {
  return (y & (CELLS - 1)) * CELLS + (x & (CELLS - 1));
}

// Charge is summed in fixed point, so that the order of the atomics cannot change it.
kernel void deposit(global const float4* particles, global int* charge) {
  float4 p = particles[get_global_id(0)];
  int x = (int) p.x, y = (int) p.y;
  float fx = p.x - x, fy = p.y - y;
  atomic_add(&charge[cell(x, y)], (int) ((1 - fx) * (1 - fy) * CHARGE_UNITS));
  atomic_add(&charge[cell(x + 1, y)], (int) (fx * (1 - fy) * CHARGE_UNITS));
  atomic_add(&charge[cell(x, y + 1)], (int) ((1 - fx) * fy * CHARGE_UNITS));
  atomic_add(&charge[cell(x + 1, y + 1)], (int) (fx * fy * CHARGE_UNITS));
}

// One Jacobi sweep of Poisson's equation, over a neutralising background.
kernel void relax(global const int* charge, global const float* from, global float* to) {
  int x = get_global_id(0) % CELLS, y = get_global_id(0) / CELLS;
  float around = from[cell(x - 1, y)] + from[cell(x + 1, y)] + from[cell(x, y - 1)] + from[cell(x, y + 1)];
  to[cell(x, y)] = (around + charge[cell(x, y)] * DENSITY_PER_UNIT - 1) / 4;
}

void advance(global float4* particles, global const float* potential) {
  float4 p = particles[get_global_id(0)];
  for (int step = 0; step < SUBSTEPS; step++) {
    int x = (int) p.x, y = (int) p.y;
    float fx = p.x - x, fy = p.y - y;
    float a = potential[cell(x, y)], b = potential[cell(x + 1, y)];
    float c = potential[cell(x, y + 1)], d = potential[cell(x + 1, y + 1)];
    p.z += ((a - b) * (1 - fy) + (c - d) * fy) * DT;
    p.w += ((a - c) * (1 - fx) + (b - d) * fx) * DT;
    p.xy += p.zw * DT;
    p.xy -= CELLS * floor(p.xy / CELLS);
  }
  particles[get_global_id(0)] = p;
}

kernel void push(global float4* particles, global const float* potential) {
  advance(particles, potential);
}

// The same, counting its cycles. Each launch is one box, so its slot is the call's @CostSlot.
kernel void timed_push(global float4* particles, global const float* potential, WARPTIME_COST cost) {
  WARPTIME_START(cost);
  advance(particles, potential);
  WARPTIME_STOP(cost, 0);
}
