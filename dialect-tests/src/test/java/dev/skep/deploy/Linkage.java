package dev.skep.deploy;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.apache.xbean.asm9.ClassReader;
import org.apache.xbean.asm9.ClassVisitor;
import org.apache.xbean.asm9.Handle;
import org.apache.xbean.asm9.Label;
import org.apache.xbean.asm9.MethodVisitor;
import org.apache.xbean.asm9.Opcodes;
import org.apache.xbean.asm9.Type;
import org.apache.xbean.asm9.tree.ClassNode;

/** Finds what the JVM would miss, sooner or later, if it ran some classes with other jars than they were built with. */
final class Linkage {
    private final ClassLoader loader;
    private final Map<Class<?>, ClassNode> members = new HashMap<>();
    private final Set<String> gaps = new TreeSet<>();

    private Linkage(ClassLoader loader) {
        this.loader = loader;
    }

    static Set<String> gaps(List<String> classNames, List<String> classPath) throws IOException {
        List<URL> urls = new ArrayList<>();
        for (String entry : classPath) {
            urls.add(Path.of(entry).toUri().toURL());
        }
        try (URLClassLoader loader =
                new URLClassLoader(urls.toArray(URL[]::new), ClassLoader.getPlatformClassLoader())) {
            return gaps(classNames, loader);
        }
    }

    private static Set<String> gaps(List<String> classNames, ClassLoader loader) throws IOException {
        Linkage linkage = new Linkage(loader);
        for (String name : classNames) {
            try (InputStream code = loader.getResourceAsStream(name.replace('.', '/') + ".class")) {
                new ClassReader(code).accept(linkage.new References(name), ClassReader.SKIP_DEBUG);
            }
            linkage.requireConcrete(name);
        }
        return linkage.gaps;
    }

    private void requireConcrete(String name) {
        try {
            Class<?> type = Class.forName(name, false, loader);
            if (Modifier.isAbstract(type.getModifiers())) {
                return;
            }
            for (Method method : type.getMethods()) {
                if (Modifier.isAbstract(method.getModifiers())) {
                    gaps.add("%s does not implement %s".formatted(name, method));
                }
            }
        } catch (ClassNotFoundException | LinkageError e) {
            gaps.add(name + ": " + e);
        }
    }

    private void require(String user, String owner, String name, String descriptor) {
        try {
            Class<?> type = Class.forName(owner.replace('/', '.'), false, loader);
            if (!type.isArray() && !owner.startsWith("java/") && !has(type, name, descriptor)) {
                gaps.add("%s needs %s.%s%s".formatted(user, owner, name, descriptor));
            }
        } catch (ClassNotFoundException | LinkageError e) {
            gaps.add(user + ": " + e);
        }
    }

    /** Reads the class file, since reflection would load the types of all the other members too. */
    private boolean has(Class<?> type, String name, String descriptor) {
        ClassNode node = members.computeIfAbsent(type, this::read);
        Stream<Class<?>> parents = Stream.concat(
                Stream.of(type.isInterface() ? Object.class : type.getSuperclass()), Stream.of(type.getInterfaces()));
        return node.methods.stream().anyMatch(method -> method.name.equals(name) && method.desc.equals(descriptor))
                || node.fields.stream().anyMatch(field -> field.name.equals(name) && field.desc.equals(descriptor))
                || (!name.equals("<init>")
                        && parents.anyMatch(parent -> parent != null && has(parent, name, descriptor)));
    }

    private ClassNode read(Class<?> type) {
        ClassNode node = new ClassNode();
        try (InputStream code = loader.getResourceAsStream(Type.getInternalName(type) + ".class")) {
            new ClassReader(code).accept(node, ClassReader.SKIP_CODE);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return node;
    }

    private final class References extends ClassVisitor {
        private final String user;
        private final Set<String> seen = new HashSet<>();

        References(String user) {
            super(Opcodes.ASM9);
            this.user = user;
        }

        private void note(String owner, String name, String descriptor) {
            if (seen.add(owner + name + descriptor)) {
                require(user, owner, name, descriptor);
            }
        }

        private void note(Type type) {
            Type element = type.getSort() == Type.ARRAY ? type.getElementType() : type;
            if (element.getSort() == Type.OBJECT && seen.add(element.getInternalName())) {
                try {
                    Class.forName(element.getClassName(), false, loader);
                } catch (ClassNotFoundException | LinkageError e) {
                    gaps.add(user + ": " + e);
                }
            }
        }

        @Override
        public MethodVisitor visitMethod(int access, String method, String type, String signature, String[] thrown) {
            return new MethodVisitor(Opcodes.ASM9) {
                @Override
                public void visitTypeInsn(int opcode, String name) {
                    note(Type.getObjectType(name));
                }

                @Override
                public void visitLdcInsn(Object constant) {
                    if (constant instanceof Type named) {
                        note(named);
                    }
                }

                @Override
                public void visitTryCatchBlock(Label start, Label end, Label handler, String caught) {
                    if (caught != null) {
                        note(Type.getObjectType(caught));
                    }
                }

                @Override
                public void visitMethodInsn(
                        int opcode, String owner, String name, String descriptor, boolean onInterface) {
                    note(owner, name, descriptor);
                }

                @Override
                public void visitFieldInsn(int opcode, String owner, String name, String descriptor) {
                    note(owner, name, descriptor);
                }

                @Override
                public void visitInvokeDynamicInsn(
                        String name, String descriptor, Handle factory, Object... arguments) {
                    for (Object argument : arguments) {
                        if (argument instanceof Handle target) {
                            note(target.getOwner(), target.getName(), target.getDesc());
                        }
                    }
                }
            };
        }
    }
}
