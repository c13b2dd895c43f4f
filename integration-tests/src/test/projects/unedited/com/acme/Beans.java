package com.acme;

import dev.warptime.annotation.Timed;
import org.springframework.context.annotation.AnnotationConfigApplicationContext;
import org.springframework.context.annotation.Scope;
import org.springframework.context.annotation.ScopedProxyMode;

/** Calls a bean that Spring has made, through the subclass that Spring puts in front of it. */
public final class Beans {
  @Scope(proxyMode = ScopedProxyMode.TARGET_CLASS)
  public static class Solver {
    @Timed
    public int step() {
      return 7;
    }
  }

  public static void main(String[] arguments) {
    try (AnnotationConfigApplicationContext context = new AnnotationConfigApplicationContext(Solver.class)) {
      Solver bean = context.getBean(Solver.class);
      System.out.println(bean.step() + " " + (bean.getClass() != Solver.class));
    }
  }
}
