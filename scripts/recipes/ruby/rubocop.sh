#!/bin/bash
# RuboCop, with two plug-ins, parses, checks and corrects files of Ruby's own library.
# shellcheck source=scripts/recipes/recipe.bash
source "$(dirname "$0")/../recipe.bash"

files=(weakref.rb)
command_words=(rubocop --cache false --autocorrect-all --fail-level fatal "${files[@]}" sample_spec.rb)

make_inputs() {
    copy_ruby_library "${files[@]}"
    cat >.rubocop.yml <<'END'
require: [rubocop-performance, rubocop-rspec]
AllCops: {EnabledByDefault: true, SuggestExtensions: false, TargetRubyVersion: 3.1}
Style/Copyright: {Enabled: false}
END
    cat >sample_spec.rb <<'END'
describe WeakRef do
  let(:names) { %w(a b).map { |name| "#{name}!" }.flatten }
  before { allow(GC).to receive(:start).and_return(nil) }
  context "alive" do
    it "should match" do
      expect(names.select { |name| name =~ /\Aa[0-9]*(!|\?)/ }.first).to eq 'a!'
      case names.size when 1..2 then x, y = {:a => 1.5, "b" => -2}, [*names] else raise Error.new("no") end
      while x && !y do x += 1 unless y.nil? end
    end
  end
end
END
}

describe_origin() {
    echo "RuboCop correcting two small files, with every check on ($(package_version rubocop))"
}

dispatch "$@"
