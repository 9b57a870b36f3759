#include "core/compile/binder.h"

#include <algorithm>

namespace celsmith {

QString Binder::prefix(const Node& node) {
    QString& prefix = m_prefixes[node.id];
    if (prefix.isEmpty()) {
        prefix = m_names.take(node.type->id);
    }
    return prefix;
}

Term Binder::uniform(const QString& group, const Port& port, glm::vec4 value) {
    const Uniform uniform{group + '_' + port.id, group, port, value};
    if (!std::ranges::contains(bindings.uniforms, uniform.name, &Uniform::name)) {
        bindings.uniforms.push_back(uniform);
    }
    return {uniform.name, uniform.shaderType()};
}

Term Binder::value(const QString& group, const Port& port, const Value& value) {
    switch (port.type) {
    case PortType::Color:
        return uniform(group, port, {std::get<Color>(value).linear(), 0});
    case PortType::Vector:
        return uniform(group, port, {std::get<glm::dvec3>(value), 0});
    case PortType::Switch:
        return uniform(group, port, glm::vec4(std::get<bool>(value) ? 1 : 0));
    case PortType::Choice:
        return uniform(group, port, glm::vec4(float(port.choices.indexOf(std::get<QString>(value)))));
    default:
        return uniform(group, port, glm::vec4(float(std::get<double>(value))));
    }
}

QString Binder::sampler(const Sampler& sampler) {
    if (!std::ranges::contains(bindings.samplers, sampler.name, &Sampler::name)) {
        bindings.samplers.push_back(sampler);
    }
    return sampler.name;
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
        missingImages << QString("%1.%2: %3").arg(node.id, port, loaded.error());
    }
    return loaded.value_or(white);
}

} // namespace celsmith
