#include "ui/panels/model_panel.h"

#include "core/shot/model_setup.h"
#include "ui/controls/value_widget.h"

#include <QLabel>
#include <QPushButton>
#include <QVBoxLayout>

namespace celsmith {

void addImportSettings(QLayout& section, Document& document, const ModelSetup& model, const Scene& own) {
    QStringList ports{"scale", "up_axis", "turn", "roles"};
    if (std::ranges::any_of(own.materials, &ModelMaterial::isShell)) {
        ports << "shells" << "shell_color";
    }
    for (const QString& port : ports) {
        section.addWidget(new ValueWidget(ValueAccess::ofInput(document, {model.setup.id, port})));
    }
}

ModelPanel::ModelPanel(Document& document, Files& files) : m_document(document), m_files(files) {
    connect(&document, &Document::sceneChanged, this, &ModelPanel::rebuild);
}

void ModelPanel::rebuild() {
    const Scene& scene = *m_document.subject();
    // A change of scale makes a new scene from the same meshes, and must not delete the slider that is being dragged.
    if (std::exchange(m_builtFor, scene.morphDeltas) == scene.morphDeltas) {
        return;
    }
    clearSections();
    if (!scene.missingTextures.isEmpty()) {
        QLayout* section = addSection(
            scene.unreadableTextures.isEmpty() ? tr("Missing Textures") : tr("Textures Not Shown"), "textures");
        for (const QString& texture : scene.missingTextures) {
            const QString cause = scene.unreadableTextures.value(texture);
            auto* button = makeButton((cause.isEmpty() ? tr("Find %1…") : tr("Replace %1…")).arg(texture),
                                      [this, texture] { m_files.askRelink(texture); });
            button->setToolTip(tipOf(cause.isEmpty() ? tr("It is missing.") : tr("It cannot be read: %1.").arg(cause)));
            section->addWidget(button);
        }
    }
    QLayout* settings = addSection(tr("Import"), "import");
    addImportSettings(*settings, m_document, m_document.look(), scene);
    addChoice(*settings, tr("Scene"), scene.sceneNames, &ImportOptions::scene);
    addChoice(*settings, tr("Variant"), scene.materialVariants, &ImportOptions::materialVariant);
    addContents();
    addBlendShapes();
}

void ModelPanel::addChoice(QLayout& section, const QString& label, const QStringList& names,
                           QString ImportOptions::* choice) {
    if (names.isEmpty()) {
        return;
    }
    const QString byDefault = tr("As the file opens");
    const auto get = [=, this] {
        const QString& chosen = m_document.look().importOptions.*choice;
        return Value(names.contains(chosen) ? chosen : byDefault);
    };
    const auto set = [=, this](const Value& value) {
        ImportOptions options = m_document.look().importOptions;
        options.*choice = names.contains(std::get<QString>(value)) ? std::get<QString>(value) : QString();
        m_files.readAgain(options);
    };
    const Port port{.id = label.toLower(),
                    .label = label,
                    .type = PortType::Choice,
                    .initial = byDefault,
                    .choices = QStringList(byDefault) + names};
    section.addWidget(new ValueWidget({&m_document, port, get, set}));
}

void ModelPanel::addContents() {
    const Scene& scene = *m_document.subject();
    if (scene.lights.empty() && scene.cameras.empty()) {
        return;
    }
    QLayout* section = addSection(tr("Lights and Cameras"), "contents");
    if (!scene.lights.empty()) {
        section->addWidget(makeButton(tr("Add Its Lights to the Rig"), [this] {
            m_document.tryEdit(tr("Add the Model's Lights"),
                               [this](Look& look) { return adoptLights(look, *m_document.scene()); });
        }));
    }
    for (const ModelCamera& camera : scene.cameras) {
        section->addWidget(
            makeButton(tr("Look Through %1").arg(scene.objects[size_t(camera.object)].name), [this, camera] {
                m_document.setCamera(cameraFrom(camera, m_document.posedLook(), *m_document.scene()));
            }));
    }
}

void ModelPanel::addBlendShapes() {
    const auto& shapes = m_document.subject()->blendShapes;
    QLayout* section = shapes.empty() ? nullptr : addSection(tr("Blend Shapes"), "shapes");
    QSet<QString> shown;
    for (const BlendShape& shape : shapes) {
        if (shown.contains(shape.name)) {
            continue;
        }
        shown << shape.name;
        const double own = shape.weight;
        const auto set = [this, name = shape.name, numbered = shape.numberedName, own](const Value& value) {
            m_document.edit(tr("Change %1").arg(name), [&](Look& look) {
                look.blendShapes.remove(numbered);
                look.blendShapes[name] = std::get<double>(value);
                // Back at the model's own weight, the shape follows clips again.
                look.blendShapes.removeIf(
                    [&](const auto& entry) { return entry.key() == name && entry.value() == own; });
            });
        };
        const auto get = [this, shape] {
            const QMap<QString, double>& weights = m_document.look().blendShapes;
            return Value(weights.value(shape.name, weights.value(shape.numberedName, shape.weight)));
        };
        section->addWidget(
            new ValueWidget({&m_document,
                             {.id = shape.name, .label = shape.name, .initial = own, .range = blendShapeRange},
                             get,
                             set}));
    }
}

} // namespace celsmith
