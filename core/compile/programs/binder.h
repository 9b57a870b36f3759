#pragma once

#include "core/base/text.h"
#include "core/compile/plan.h"
#include "core/import/images.h"
#include "core/look/look.h"

namespace celsmith {

/// Names the uniforms and samplers of one plan. Names come from node types, so like graphs share a shader.
class Binder {
public:
    /// The values of `live`'s nodes are read anew from each compiled scene; those of any other node are constants.
    /// Without `images`, no file is read.
    Binder(const Look& live, ImageCache* images) : m_live(live), m_images(images) {}

    /// `rim` for the first Rim node, then `rim_2`.
    QString prefix(const Node& node);
    ValueSource sourceOf(const Node& node, const QString& name,
                         const std::function<glm::vec4(const Node&)>& read) const;
    Term uniform(const QString& group, const Port& port, const ValueSource& source);
    Term constant(const QString& group, const Port& port, const Value& value);
    /// `port` need not be one of the node's own.
    Term value(const Node& node, const Port& port, const std::function<Value(const Node&)>& read);
    Term sampler(const Sampler& sampler);
    /// Whether the file of that input holds colours, and not data.
    static bool isColor(const Node& node, const QString& port);
    /// White, and an entry in `missingImages`, if the file cannot be read.
    std::shared_ptr<const Image> image(const Node& node, const QString& port);
    void addFault(const Node& node, const QString& message) { faults << Error(message, Error::Kind::Wiring, node.id); }

    Bindings bindings;
    QList<Error> faults;
    QList<Error> missingImages;

private:
    const Look& m_live;
    ImageCache* m_images;
    QHash<QString, QString> m_prefixes;
    QSet<QString> m_bound;
    UniqueNames m_names;
};

} // namespace celsmith
