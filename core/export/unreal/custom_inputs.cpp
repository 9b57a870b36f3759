#include "core/export/unreal/custom_inputs.h"

namespace celsmith::unreal {
namespace {

constexpr size_t mostInputs = 32;

bool isVector(const Uniform& uniform) {
    return uniform.type() == vec3Type;
}

/// A scalar rides with each vector, and the rest go in fours.
std::vector<std::vector<Uniform>> packed(std::vector<Uniform> uniforms) {
    std::ranges::stable_partition(uniforms, isVector);
    std::vector<std::vector<Uniform>> packs;
    size_t open = 0;
    for (const Uniform& uniform : uniforms) {
        if (isVector(uniform) || open == packs.size()) {
            packs.push_back({uniform});
        } else {
            packs[open].push_back(uniform);
            open += size_t(isVector(packs[open].front()) || packs[open].size() == 4);
        }
    }
    return packs;
}

} // namespace

std::vector<std::pair<Uniform, QString>> CustomInputs::place(std::vector<Uniform> uniforms,
                                                             const VariantValues& valuesOf, Collection& collection,
                                                             const QString& object) {
    std::vector<std::pair<Uniform, QString>> reads;
    const auto collect = [&](const Uniform& uniform) {
        const QString name = uniform.source.node ? plainName(uniform.source.key, uniform.name) : uniform.name;
        const QString read =
            QString("%1.%2(%3)")
                .arg(object, isVector(uniform) || uniform.type() == floatType ? "blendedAt" : "nearestAt")
                .arg(collection.add(name, valuesOf(uniform)));
        reads.emplace_back(uniform, readFromSlot(uniform.type(), read));
    };
    // The model's own values are the last to overflow, since materials that differ only in those share their code.
    std::ranges::stable_partition(uniforms, [](const Uniform& it) { return !it.source.node; });
    std::vector<Uniform> parameters;
    for (const Uniform& uniform : uniforms) {
        const std::vector<glm::vec4> values = valuesOf(uniform);
        if (uniform.group == "head_bone") {
            head.push_back(uniform);
            reads.emplace_back(uniform, "World_" + uniform.name + ".xzy / 100.0");
        } else if (uniform.group == "ambient" || std::ranges::count(values, values.front()) < std::ssize(values)) {
            collect(uniform);
        } else {
            parameters.push_back(uniform);
        }
    }
    const size_t taken = size_t(wired.size() + buffers.size()) + samplers.size() + head.size();
    for (packs = packed(parameters); taken + packs.size() > mostInputs; packs = packed(parameters)) {
        collect(parameters.back());
        parameters.pop_back();
    }
    for (size_t i = 0; i < packs.size(); ++i) {
        qsizetype first = 0;
        for (const Uniform& uniform : packs[i]) {
            const QString read = QString("Values%1.%2").arg(i).arg(QString("xyzw").mid(first, uniform.type().size));
            reads.emplace_back(
                uniform, isVector(uniform) || uniform.type() == floatType ? read : readFromSlot(uniform.type(), read));
            first += uniform.type().size;
        }
    }
    return reads;
}

} // namespace celsmith::unreal
