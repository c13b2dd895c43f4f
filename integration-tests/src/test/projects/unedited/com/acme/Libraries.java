package com.acme;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.google.common.base.Splitter;
import com.google.common.collect.ImmutableSortedMultiset;
import com.google.common.hash.Hashing;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Map;
import java.util.jar.JarFile;
import kotlin.collections.CollectionsKt;
import kotlin.text.StringsKt;

/** Links every class of the jars that a property lists, which verifies it, and then uses them. */
public final class Libraries {
  public static void main(String[] arguments) throws Exception {
    int linked = 0;
    for (String path : System.getProperty("jars").split(java.io.File.pathSeparator)) {
      try (JarFile jar = new JarFile(path)) {
        for (String name : jar.stream().map(Object::toString).filter(each -> each.matches("[\\w/$]+\\.class")).toList()) {
          try {
            Class.forName(name.replace(".class", "").replace('/', '.'), false, Libraries.class.getClassLoader()).getDeclaredMethods();
            linked++;
          } catch (NoClassDefFoundError optionalDependency) {
            System.out.println("cannot link " + name);
          }
        }
      }
    }
    System.out.println(linked + " classes");
    ObjectMapper mapper = new ObjectMapper();
    String text = "seed";
    for (int i = 0; i < 3000; i++) {
      List<String> pieces = Splitter.fixedLength(3).splitToList(text);
      Object parsed = mapper.readValue(mapper.writeValueAsString(Map.of("pieces", ImmutableSortedMultiset.copyOf(pieces))), Map.class);
      String chunks = CollectionsKt.reversed(StringsKt.chunked(parsed.toString(), 5)).toString();
      text = Hashing.sha256().hashString(chunks, StandardCharsets.UTF_8).toString();
    }
    System.out.println(text);
  }
}
