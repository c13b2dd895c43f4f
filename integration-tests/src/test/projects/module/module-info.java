module app {
  requires dev.warptime;
}
