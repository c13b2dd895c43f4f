package dev.warptime.opencl;

import static com.google.common.truth.Truth.assertThat;

import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jocl.CL;
import org.junit.jupiter.api.Test;

/** Loads JOCL's class without initialising it, so this needs no OpenCL library. */
class MirrorTest {

  private static List<String> publicMembers(Class<?> type) {
    Stream<String> fields = Arrays.stream(type.getFields()).map(Field::toGenericString);
    Stream<String> methods = Arrays.stream(type.getMethods()).map(Method::toGenericString);
    Stream<String> nested =
        Arrays.stream(type.getClasses())
            .map(c -> c.getSimpleName() + Arrays.toString(c.getEnumConstants()));
    return Stream.of(fields, methods, nested)
        .flatMap(members -> members)
        .map(member -> member.replace(type.getName() + ".", "").replace("synchronized ", ""))
        .toList();
  }

  @Test
  void everyPublicMemberOfClIsInProfiledCl() {
    assertThat(publicMembers(CL.class).size()).isGreaterThan(600);
    assertThat(publicMembers(ProfiledCL.class)).containsAtLeastElementsIn(publicMembers(CL.class));
  }

  @Test
  void everyHandWrittenNamesakeHasAMethodInCl() {
    Set<String> names =
        Arrays.stream(CL.class.getMethods()).map(Method::getName).collect(Collectors.toSet());

    assertThat(names)
        .containsAtLeastElementsIn(
            Stream.of(Intercepts.class, Commands.class)
                .flatMap(type -> Arrays.stream(type.getDeclaredMethods()))
                .filter(method -> !Modifier.isPrivate(method.getModifiers()))
                .map(Method::getName)
                .toList());
  }
}
