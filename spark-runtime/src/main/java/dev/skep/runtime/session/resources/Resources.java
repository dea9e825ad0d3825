package dev.skep.runtime.session.resources;

import dev.skep.diagnostic.Code;
import dev.skep.diagnostic.SkepException;
import dev.skep.runtime.spark.Sessions;
import dev.skep.script.Command;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.spark.SparkContext;
import org.apache.spark.sql.SparkSession;

/** One session's added resources. Each is copied when it is added, so a later change to its source has no effect. */
public final class Resources implements AutoCloseable {
    private record Added(Command.Resources.Kind kind, String written, Path copy, Shipped shipped) {}

    private static final class JarLoader extends URLClassLoader {
        JarLoader() {
            super(
                    new URL[0],
                    Objects.requireNonNullElse(
                            Thread.currentThread().getContextClassLoader(), Resources.class.getClassLoader()));
        }

        void add(Path jar) throws IOException {
            addURL(jar.toUri().toURL());
        }

        @Override
        protected Class<?> findClass(String name) throws ClassNotFoundException {
            try {
                return super.findClass(name);
            } catch (ClassNotFoundException missing) {
                return HiveLibraries.load(name, missing);
            }
        }
    }

    private final Map<String, Added> added = new LinkedHashMap<>();
    private final List<Added> unshipped = new ArrayList<>();
    private final List<Added> unlent = new ArrayList<>();
    private final JarLoader jars = new JarLoader();
    private boolean hasLibraries;

    public ClassLoader classLoader() {
        return jars;
    }

    /** Returns the name that scripts know it by. */
    public String add(Command.Resources.Kind kind, String written, Configuration hadoop) {
        org.apache.hadoop.fs.Path source = Locations.of(written);
        try {
            FileSystem files = source.getFileSystem(hadoop);
            if (!files.exists(source)) {
                throw new SkepException(Code.FILE_ERROR, written + " does not exist");
            }
            boolean folder = files.getFileStatus(source).isDirectory();
            Path copy = Copies.of(files, source, folder);
            Added resource = new Added(
                    kind,
                    written,
                    copy,
                    new Shipped(
                            source.getName(),
                            copy.getFileName().toString(),
                            folder || kind == Command.Resources.Kind.ARCHIVE));
            if (kind == Command.Resources.Kind.JAR) {
                jars.add(copy);
            }
            added.put(kind + " " + source.getName(), resource);
            unshipped.add(resource);
            unlent.add(resource);
            return source.getName();
        } catch (IOException e) {
            throw new SkepException(Code.FILE_ERROR, "cannot read %s: %s".formatted(written, e.getMessage()), e);
        }
    }

    public Optional<Path> file(String name) {
        return Optional.ofNullable(added.get(Command.Resources.Kind.FILE + " " + name))
                .map(Added::copy);
    }

    public List<String> list(Command.Resources.Kind kind) {
        return added.values().stream()
                .filter(each -> each.kind() == kind)
                .map(Added::written)
                .toList();
    }

    /** Deletes the named resources, or all of the kind. A jar's classes stay loaded. */
    public void delete(Command.Resources.Kind kind, List<String> written) {
        added.values().removeIf(each -> each.kind() == kind && (written.isEmpty() || written.contains(each.written())));
    }

    /** Hands Spark what it does not have yet. */
    public void ship(SparkContext spark) {
        addLibraries();
        List<Added> pending = List.copyOf(unshipped);
        unshipped.clear();
        pending.forEach(resource -> ship(resource, spark));
    }

    /** For when Spark has been started anew. */
    public void forgetShipping() {
        unshipped.clear();
        unshipped.addAll(added.values());
    }

    /** Spark keeps each session's files apart, so a caller needs them too before it can run a DataFrame of ours. */
    public void lendTo(SparkSession caller) {
        addLibraries();
        for (Added resource : List.copyOf(unlent)) {
            if (resource.kind() == Command.Resources.Kind.JAR) {
                Sessions.addJar(caller, resource.copy());
            } else {
                Sessions.within(caller, () -> ship(resource, caller.sparkContext()));
            }
            unlent.remove(resource);
        }
    }

    /** Executors get them with the session's first jars. LIST JARS does not show them. */
    private void addLibraries() {
        if (!hasLibraries && jars.getURLs().length > 0) {
            hasLibraries = true;
            for (Path jar : HiveLibraries.lackedBy(jars)) {
                String name = jar.getFileName().toString();
                Added library = new Added(Command.Resources.Kind.JAR, name, jar, new Shipped(name, name, false));
                unshipped.add(library);
                unlent.add(library);
            }
        }
    }

    private static void ship(Added resource, SparkContext spark) {
        String uri = resource.copy().toUri().toString();
        if (resource.kind() == Command.Resources.Kind.JAR) {
            spark.addJar(uri);
        } else if (resource.shipped().unpacked()) {
            spark.addArchive(uri);
        } else {
            spark.addFile(uri);
        }
    }

    /** What a script finds in its working folder. */
    public List<Shipped> forScripts() {
        return added.values().stream()
                .filter(each -> each.kind() != Command.Resources.Kind.JAR)
                .map(Added::shipped)
                .toList();
    }

    @Override
    public void close() throws IOException {
        jars.close();
    }
}
