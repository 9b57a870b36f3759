#pragma once

#include "core/compile/host/shader_writer.h"

namespace celsmith::custom {

/// Something that enters or leaves a shader's `main`.
struct StageVariable {
    enum Direction { In, Out };

    Direction direction = In;
    QString type; ///< As in GLSL.
    QString name;
    QString semantic;
    std::optional<int> location;
    QString builtIn; ///< Its name in GLSL, where that declares it.
};

/// How GLSL and HLSL differ outside the bodies of functions.
class Language {
public:
    static const std::array<Language, 2>& both();

    /// Of its folder, its files' suffix, and its sections in the templates.
    QString name() const { return m_isHlsl ? "hlsl" : "glsl"; }
    const Printer& printer() const { return m_printer; }

    /// `about` has a `type`, and perhaps a `count` and a `help`.
    QString declare(const QString& variable, const Json& about) const;
    /// `uniforms` has such an entry for each.
    QString declareUniforms(const QString& block, const Json& uniforms) const;
    QString declareTexture(const QString& texture, bool hasOwnSampler) const;
    /// All that comes before the body of `main`.
    QString declareMain(const std::vector<StageVariable>& variables) const;
    QString nameOf(const StageVariable& variable) const;

private:
    explicit Language(bool isHlsl);
    QString typeName(const QString& type) const { return m_printer.types.value(type, type); }

    bool m_isHlsl;
    Printer m_printer;
};

} // namespace celsmith::custom
