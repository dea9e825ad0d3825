package dev.skep.storage.datasource;

import dev.skep.diagnostic.Code;
import dev.skep.diagnostic.Secrets;
import dev.skep.diagnostic.SkepException;
import dev.skep.settings.StoreSettings;
import dev.skep.storage.StoredTable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import javax.xml.parsers.DocumentBuilder;
import javax.xml.parsers.DocumentBuilderFactory;
import javax.xml.parsers.ParserConfigurationException;
import org.w3c.dom.Element;
import org.w3c.dom.NodeList;
import org.xml.sax.SAXException;
import org.xml.sax.helpers.DefaultHandler;

/** An entry of a file in the format of WSO2 Carbon's master-datasources.xml. What it leaves out is empty. */
public record NamedDataSource(String driver, String url, String user, String password) {
    public static final String PROPERTY = "wso2.carbon.datasource.name";

    /** The one that the table names, if it names one. */
    public static Optional<NamedDataSource> of(StoredTable table) {
        return table.property(PROPERTY).map(name -> {
            Path location = Path.of(table.settings().get(StoreSettings.DATASOURCES));
            Map<String, Element> all = definitionsIn(location);
            Element found = all.get(name);
            if (found == null) {
                throw table.invalid("%s defines no data source named '%s'".formatted(location, name))
                        .withHint("set %s to the XML file that does, or to its folder"
                                .formatted(StoreSettings.DATASOURCES.key()))
                        .suggesting(name, all.keySet());
            }
            return new NamedDataSource(
                    text(found, "driverClassName"),
                    text(found, "url"),
                    text(found, "username"),
                    text(found, "password"));
        });
    }

    private static Map<String, Element> definitionsIn(Path location) {
        Map<String, Element> all = new HashMap<>();
        if (!Files.exists(location)) {
            return all;
        }
        try (Stream<Path> entries = Files.isDirectory(location)
                ? Files.list(location).filter(file -> file.toString().endsWith(".xml"))
                : Stream.of(location)) {
            DocumentBuilderFactory factory = DocumentBuilderFactory.newDefaultInstance();
            // A DOCTYPE could make the parser read other files.
            factory.setFeature("http://apache.org/xml/features/disallow-doctype-decl", true);
            DocumentBuilder parser = factory.newDocumentBuilder();
            parser.setErrorHandler(new DefaultHandler());
            for (Path file : entries.sorted().toList()) {
                NodeList found = parser.parse(file.toFile()).getElementsByTagName("datasource");
                for (int i = 0; i < found.getLength(); i++) {
                    Element definition = (Element) found.item(i);
                    all.putIfAbsent(text(definition, "name"), definition);
                }
            }
            return all;
        } catch (IOException | SAXException | ParserConfigurationException e) {
            throw new SkepException(
                    Code.FILE_ERROR, "cannot read the data sources in %s: %s".formatted(location, e.getMessage()), e);
        }
    }

    private static String text(Element definition, String tag) {
        NodeList found = definition.getElementsByTagName(tag);
        return found.getLength() == 0 ? "" : found.item(0).getTextContent().strip();
    }

    @Override
    public String toString() {
        return Secrets.masked(url);
    }
}
