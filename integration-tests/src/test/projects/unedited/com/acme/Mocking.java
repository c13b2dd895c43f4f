package com.acme;

import org.mockito.Mockito;

/** Has Mockito rewrite a class that the agent has rewritten already. */
public final class Mocking {
  public static void main(String[] arguments) {
    Annotated.Disk real = new Annotated.Disk();
    Annotated.Store mock = Mockito.mock(Annotated.Store.class);
    Annotated.Disk spy = Mockito.spy(real);
    Mockito.when(mock.get(1, 1)).thenReturn(7L);
    System.out.println(mock.get(1, 1) + " " + spy.get(2, 1) + " " + real.get(3, 1));
  }
}
