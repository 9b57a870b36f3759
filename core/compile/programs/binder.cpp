#include "core/compile/programs/binder.h"

#include "core/compile/compiled_scene.h"

namespace celsmith {
namespace {

glm::vec4 numbersOf(PortType type, const QStringList& choices, const Value& value) {
    switch (type) {
    case PortType::Color:
        return {std::get<Color>(value).linear(), 0};
    case PortType::Vector:
        return {std::get<glm::dvec3>(value), 0};
    case PortType::Switch:
        return glm::vec4(std::get<bool>(value) ? 1 : 0);
    case PortType::Choice:
        return glm::vec4(float(choices.indexOf(std::get<QString>(value))));
    default:
        return glm::vec4(float(std::get<double>(value)));
    }
}

} // namespace

QString Binder::prefix(const Node& node) {
    QString& prefix = m_prefixes[node.id];
    if (prefix.isEmpty()) {
        prefix = m_names.take(node.type->id);
    }
    return prefix;
}

ValueSource Binder::sourceOf(const Node& node, const QString& name,
                             const std::function<glm::vec4(const Node&)>& read) const {
    const Node* first = m_live.nodes.data();
    if (std::less()(&node, first) || !std::less()(&node, first + m_live.nodes.size())) {
        return {read(node)};
    }
    const auto index = size_t(&node - first);
    return {.read = [index, read](const CompiledScene& compiled) { return read(compiled.look.nodes[index]); },
            .key = node.id + '.' + name,
            .node = index};
}

Term Binder::uniform(const QString& group, const Port& port, const ValueSource& source) {
    const Uniform uniform{group + '_' + port.id, group, port, source};
    if (!m_bound.contains(uniform.name)) {
        m_bound << uniform.name;
        bindings.uniforms.push_back(uniform);
    }
    return variable(uniform.name, uniform.type());
}

Term Binder::constant(const QString& group, const Port& port, const Value& value) {
    return uniform(group, port, {numbersOf(port.type, port.choices, value)});
}

Term Binder::value(const Node& node, const Port& port, const std::function<Value(const Node&)>& read) {
    return uniform(prefix(node), port,
                   sourceOf(node, port.id, [type = port.type, choices = port.choices, read](const Node& now) {
                       return numbersOf(type, choices, read(now));
                   }));
}

Term Binder::sampler(const Sampler& sampler) {
    if (!m_bound.contains(sampler.name)) {
        m_bound << sampler.name;
        bindings.samplers.push_back(sampler);
    }
    return variable(sampler.name, samplerType);
}

bool Binder::isColor(const Node& node, const QString& port) {
    return !node.type->input(port)->holdsData && node.values.value("holds") != Value(QString("data"));
}

std::shared_ptr<const Image> Binder::image(const Node& node, const QString& port) {
    static const auto white = [] {
        QImage pixel(1, 1, QImage::Format_RGBA8888);
        pixel.fill(Qt::white);
        return std::make_shared<const Image>("white", pixel);
    }();
    const auto& path = node.get<QString>(port);
    if (path.isEmpty() || !m_images) {
        return white;
    }
    const auto loaded = m_images->load(path, isColor(node, port));
    if (!loaded) {
        missingImages << Error(QString("%1.%2: %3").arg(node.id, port, loaded.error().message),
                               Error::Kind::MissingImage, node.id);
    }
    return loaded.value_or(white);
}

} // namespace celsmith
