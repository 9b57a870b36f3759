#include "ui/panels/model_panel.h"

#include "core/look/model_setup.h"
#include "ui/controls/value_widget.h"

#include <QLabel>
#include <QPushButton>
#include <QVBoxLayout>

namespace celsmith {
namespace {

void addButton(QLayout* section, const QString& text, const std::function<void()>& press) {
    auto* button = new QPushButton;
    button->setText(button->fontMetrics().elidedText(text, Qt::ElideMiddle, 215).replace('&', "&&"));
    button->setToolTip("<p>" + text.toHtmlEscaped());
    QObject::connect(button, &QPushButton::clicked, button, press);
    section->addWidget(button);
}

} // namespace

ModelPanel::ModelPanel(Document& document, Files& files) : m_document(document), m_files(files) {
    setWidgetResizable(true);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    connect(&document, &Document::sceneChanged, this, &ModelPanel::rebuild);
}

QLayout* ModelPanel::addSection(QLayout* page, const QString& title, const QString& id) {
    auto* section = new QFrame;
    section->setObjectName("section");
    section->setAccessibleName(id);
    auto* heading = new QLabel(title);
    heading->setObjectName("heading");
    auto* layout = new QVBoxLayout(section);
    layout->setContentsMargins(8, 8, 8, 8);
    layout->setSpacing(3);
    layout->addWidget(heading);
    page->addWidget(section);
    return layout;
}

void ModelPanel::rebuild() {
    const Scene& scene = *m_document.scene();
    // A change of scale makes a new scene from the same meshes, and must not delete the slider that is being dragged.
    if (std::exchange(m_builtFor, scene.morphDeltas) == scene.morphDeltas) {
        return;
    }
    auto* page = new QWidget;
    auto* layout = new QVBoxLayout(page);
    layout->setContentsMargins(8, 2, 8, 8);
    layout->setSpacing(6);
    if (!scene.missingTextures.isEmpty()) {
        QLayout* section = addSection(layout, tr("Missing Textures"), "textures");
        for (const QString& texture : scene.missingTextures) {
            addButton(section, tr("Find %1…").arg(texture), [this, texture] { m_files.askRelink(texture); });
        }
    }
    QLayout* settings = addSection(layout, tr("Import"), "import");
    for (const Port& port : m_document.look().setup.type->inputs) {
        if (!port.id.startsWith("shell") || std::ranges::any_of(scene.materials, &ModelMaterial::isShell)) {
            settings->addWidget(new ValueWidget(ValueAccess::ofInput(m_document, {"import", port.id})));
        }
    }
    addContents(layout);
    addBlendShapes(layout);
    layout->addStretch();
    if (QWidget* old = takeWidget()) {
        old->deleteLater();
    }
    setWidget(page);
}

void ModelPanel::addContents(QLayout* page) {
    const Scene& scene = *m_document.scene();
    if (scene.lights.empty() && scene.cameras.empty()) {
        return;
    }
    QLayout* section = addSection(page, tr("Lights and Cameras"), "contents");
    if (!scene.lights.empty()) {
        addButton(section, tr("Add Its Lights to the Rig"), [this] {
            m_document.tryEdit(tr("Add the Model's Lights"),
                               [this](Look& look) { return adoptLights(look, *m_document.scene()); });
        });
    }
    for (const ModelCamera& camera : scene.cameras) {
        addButton(section, tr("Look Through %1").arg(scene.objects[size_t(camera.object)].name), [this, camera] {
            m_document.setCamera(cameraFrom(camera, m_document.posedLook(), *m_document.scene()));
        });
    }
}

void ModelPanel::addBlendShapes(QLayout* page) {
    const auto& shapes = m_document.scene()->blendShapes;
    QLayout* section = shapes.empty() ? nullptr : addSection(page, tr("Blend Shapes"), "shapes");
    QSet<QString> shown;
    for (const BlendShape& shape : shapes) {
        if (shown.contains(shape.name)) {
            continue;
        }
        shown << shape.name;
        const double own = shape.weight;
        const auto set = [this, name = shape.name, own](const Value& value) {
            m_document.edit(tr("Change %1").arg(name), [&](Look& look) {
                look.blendShapes[name] = std::get<double>(value);
                // Back at the model's own weight, the shape follows clips again.
                look.blendShapes.removeIf(
                    [&](const auto& entry) { return entry.key() == name && entry.value() == own; });
            });
        };
        section->addWidget(new ValueWidget(
            {&m_document,
             {.id = shape.name, .label = shape.name, .initial = own, .range = blendShapeRange},
             [this, name = shape.name, own] { return Value(m_document.look().blendShapes.value(name, own)); },
             set}));
    }
}

} // namespace celsmith
