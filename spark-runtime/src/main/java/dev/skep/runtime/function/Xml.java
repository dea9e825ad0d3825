package dev.skep.runtime.function;

import dev.skep.diagnostic.Code;
import dev.skep.diagnostic.SkepException;
import java.io.IOException;
import java.io.StringReader;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import javax.xml.XMLConstants;
import javax.xml.namespace.QName;
import javax.xml.parsers.DocumentBuilder;
import javax.xml.parsers.DocumentBuilderFactory;
import javax.xml.parsers.ParserConfigurationException;
import javax.xml.xpath.XPathConstants;
import javax.xml.xpath.XPathExpression;
import javax.xml.xpath.XPathExpressionException;
import javax.xml.xpath.XPathFactory;
import org.apache.spark.sql.catalyst.util.ArrayData;
import org.apache.spark.sql.catalyst.util.GenericArrayData;
import org.apache.spark.unsafe.types.UTF8String;
import org.jspecify.annotations.Nullable;
import org.w3c.dom.Document;
import org.w3c.dom.Node;
import org.w3c.dom.NodeList;
import org.xml.sax.InputSource;
import org.xml.sax.SAXException;
import org.xml.sax.helpers.DefaultHandler;

/** XPath over a document in a string. A document cannot make it read a file or a URL. */
public final class Xml {
    private static final Pattern NUMBER = Pattern.compile("-?(?:\\d++\\.?\\d*|\\.\\d+)");

    private final Compiled<Optional<PlainPath>> plainPath = new Compiled<>(PlainPath::of);
    private final Compiled<Optional<XPathExpression>> expression = new Compiled<>(Xml::compile);
    private final DocumentBuilder parser;

    public Xml() throws ParserConfigurationException {
        DocumentBuilderFactory factory = DocumentBuilderFactory.newDefaultInstance();
        factory.setFeature(XMLConstants.FEATURE_SECURE_PROCESSING, true);
        factory.setFeature("http://xml.org/sax/features/external-general-entities", false);
        factory.setFeature("http://xml.org/sax/features/external-parameter-entities", false);
        factory.setFeature("http://apache.org/xml/features/nonvalidating/load-external-dtd", false);
        // Putting the nodes off costs more than it saves in a document as small as a value.
        factory.setFeature("http://apache.org/xml/features/dom/defer-node-expansion", false);
        parser = factory.newDocumentBuilder();
        // The parser's own handler prints each error before it throws.
        parser.setErrorHandler(new DefaultHandler());
    }

    public ArrayData xpath(UTF8String xml, UTF8String path) {
        List<?> nodes = (List<?>) Objects.requireNonNullElse(evaluate(xml, path, XPathConstants.NODESET), List.of());
        return new GenericArrayData(nodes.stream()
                .map(node -> UTF8String.fromString(((Node) node).getNodeValue()))
                .filter(Objects::nonNull)
                .toArray());
    }

    public @Nullable UTF8String xpathString(UTF8String xml, UTF8String path) {
        return UTF8String.fromString((String) evaluate(xml, path, XPathConstants.STRING));
    }

    public @Nullable Boolean xpathBoolean(UTF8String xml, UTF8String path) {
        return (Boolean) evaluate(xml, path, XPathConstants.BOOLEAN);
    }

    public @Nullable Double xpathDouble(UTF8String xml, UTF8String path) {
        return (Double) evaluate(xml, path, XPathConstants.NUMBER);
    }

    /** A set of nodes comes as a list. */
    private @Nullable Object evaluate(UTF8String xml, UTF8String path, QName type) {
        Optional<XPathExpression> compiled = expression.of(path);
        if (xml.numBytes() == 0 || compiled.isEmpty()) {
            return null;
        }
        try {
            Document document = parser.parse(new InputSource(new StringReader(xml.toString())));
            List<Node> selected =
                    plainPath.of(path).map(plain -> plain.select(document)).orElse(null);
            if (selected != null) {
                return converted(selected, type);
            }
            Object value = compiled.get().evaluate(document, type);
            return value instanceof NodeList nodes
                    ? IntStream.range(0, nodes.getLength())
                            .mapToObj(nodes::item)
                            .toList()
                    : value;
        } catch (SAXException | IOException e) {
            throw new SkepException(Code.BAD_DATA, "a value is not well-formed XML: " + e.getMessage(), e);
        } catch (XPathExpressionException e) {
            throw new SkepException(
                    Code.WRONG_ARGUMENTS,
                    "the XPath expression '%s' gives no %s"
                            .formatted(path, type.getLocalPart().toLowerCase(Locale.ROOT)),
                    e);
        }
    }

    /** By the rules of XPath 1.0. */
    private static Object converted(List<Node> nodes, QName type) {
        if (type.equals(XPathConstants.NODESET)) {
            return nodes;
        } else if (type.equals(XPathConstants.BOOLEAN)) {
            return !nodes.isEmpty();
        }
        String text = nodes.isEmpty() ? "" : nodes.get(0).getTextContent();
        if (type.equals(XPathConstants.STRING)) {
            return text;
        }
        return NUMBER.matcher(text.trim()).matches() ? Double.parseDouble(text) : Double.NaN;
    }

    /** As in Hive, a path that does not compile selects nothing. */
    private static Optional<XPathExpression> compile(String path) {
        try {
            return Optional.of(XPathFactory.newDefaultInstance().newXPath().compile(path));
        } catch (XPathExpressionException e) {
            return Optional.empty();
        }
    }
}
